"""tf.contrib.learn's estimators, with `fit(x, y)` and their own defaults, on top of tf.estimator's."""

import inspect
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from tf1_graph.legacy.contrib.columns import named_features, real_valued_column
from tf1_graph.runtime.backend import tf

_core = tf.estimator
# contrib's name for each metric of a classifier of two classes, and tf.estimator's.
_METRICS = {
    "accuracy": "accuracy",
    "labels/prediction_mean": "prediction/mean",
    "labels/actual_label_mean": "label/mean",
    "accuracy/baseline_label_mean": "label/mean",
    "auc": "auc",
    "auc_precision_recall": "auc_precision_recall",
    "accuracy/threshold_0.500000_mean": "accuracy",
    "precision/positive_threshold_0.500000_mean": "precision",
    "recall/positive_threshold_0.500000_mean": "recall",
}


class ModeKeys:
    TRAIN, EVAL, INFER = _core.ModeKeys.TRAIN, _core.ModeKeys.EVAL, _core.ModeKeys.PREDICT


def ModelFnOps(
    mode: str,
    predictions: Any = None,
    loss: Any = None,
    train_op: Any = None,
    eval_metric_ops: Any = None,
    **options: Any,
) -> Any:
    return _core.EstimatorSpec(mode, predictions, loss, train_op, eval_metric_ops, **options)


def RunConfig(
    num_cores: int = 0, gpu_memory_fraction: float = 1, log_device_placement: bool = False, **options: Any
) -> Any:
    session = tf.ConfigProto(
        intra_op_parallelism_threads=num_cores,
        inter_op_parallelism_threads=num_cores,
        log_device_placement=log_device_placement,
        gpu_options={"per_process_gpu_memory_fraction": gpu_memory_fraction},
    )
    return _core.RunConfig(**{"session_config": session, **options})


def infer_real_valued_columns_from_input(x: Any) -> list[Any]:
    return [real_valued_column("", int(np.prod(np.shape(x)[1:])))]


class _Learner:
    _estimator: Any
    _prediction: str | None = None  # the key of what `predict` gives
    _takes_columns = True

    model_dir = property(lambda self: self._estimator.model_dir)

    def get_variable_names(self) -> list[str]:
        return list(self._estimator.get_variable_names())

    def get_variable_value(self, name: str) -> Any:
        return self._estimator.get_variable_value(name)

    def _inputs(
        self, x: Any, y: Any, input_fn: Any, batch_size: int | None, trains: bool = False
    ) -> Callable[[], Any]:
        if (x is None) == (input_fn is None):
            raise ValueError("give either x or input_fn")
        if input_fn is None:
            arrays = {name: np.asarray(values) for name, values in named_features(x).items()}
            rows = len(next(iter(arrays.values())))
            labels = None if y is None else np.asarray(y)
            is_bare = not isinstance(x, dict) and not self._takes_columns
            features = next(iter(arrays.values())) if is_bare else arrays
            batch, epochs = batch_size or rows, None if trains else 1
            # Shuffling changes nothing in a batch of all rows, except that a queue would mix epochs.
            input_fn = _core.inputs.numpy_input_fn(features, labels, batch, epochs, trains and batch < rows)

        def inputs() -> Any:
            result = input_fn()
            if not self._takes_columns or isinstance(result, tf.data.Dataset):
                return result
            return (
                (named_features(result[0]), result[1])
                if isinstance(result, tuple)
                else named_features(result)
            )

        return inputs

    def fit(
        self,
        x: Any = None,
        y: Any = None,
        input_fn: Any = None,
        steps: int | None = None,
        batch_size: int | None = None,
        monitors: Any = None,
        max_steps: int | None = None,
    ) -> "_Learner":
        self._estimator.train(
            self._inputs(x, y, input_fn, batch_size, trains=True), monitors, steps, max_steps
        )
        return self

    def evaluate(
        self,
        x: Any = None,
        y: Any = None,
        input_fn: Any = None,
        batch_size: int | None = None,
        steps: int | None = None,
        name: str | None = None,
        **options: Any,
    ) -> Any:
        inputs = self._inputs(x, y, input_fn, batch_size)
        scores = self._estimator.evaluate(inputs, steps, name=name, **options)
        return {key: scores[key] for key in ("loss", *_METRICS) if key in scores} | scores

    def _predict(
        self,
        key: str | None,
        x: Any = None,
        input_fn: Any = None,
        batch_size: int | None = None,
        as_iterable: bool = True,
    ) -> Any:
        inputs = self._inputs(x, None, input_fn, batch_size)
        rows: Iterator[Any] = self._estimator.predict(inputs, [key] if key else None)
        if key:
            rows = (row[key] for row in rows)
        if as_iterable:
            return rows
        return tf.nest.map_structure(lambda *parts: np.array(parts), *rows)

    def predict(self, *args: Any, **options: Any) -> Any:
        return self._predict(self._prediction, *args, **options)


class Estimator(_Learner):
    _takes_columns = False

    def __init__(
        self, model_fn: Any = None, model_dir: str | None = None, config: Any = None, params: Any = None
    ) -> None:
        def model(features: Any, labels: Any, mode: str, params: Any, config: Any) -> Any:
            offered = {"mode": mode, "params": params, "config": config}
            wanted = inspect.signature(model_fn).parameters
            result = model_fn(features, labels, **{name: offered[name] for name in offered.keys() & wanted})
            return result if isinstance(result, _core.EstimatorSpec) else ModelFnOps(mode, *result)

        self._estimator = _core.Estimator(model, model_dir, config, params)


class _Canned(_Learner):
    def __init__(self, *args: Any, weight_column_name: str | None = None, **options: Any) -> None:
        # contrib averaged the loss over the batch, where tf.estimator sums it.
        mean = tf.losses.Reduction.SUM_OVER_BATCH_SIZE
        build = getattr(_core, type(self).__name__)
        canned = build(*args, **options, weight_column=weight_column_name, loss_reduction=mean)

        def model(features: Any, labels: Any, mode: str, config: Any) -> Any:
            return self._in_contribs_terms(canned.model_fn(features, labels, mode, config))

        self._estimator = _core.Estimator(model, canned.model_dir, canned.config)

    def _in_contribs_terms(self, spec: Any) -> Any:
        raise NotImplementedError


class _Classifier(_Canned):
    _prediction = "classes"
    predict_classes = _Learner.predict

    def predict_proba(self, *args: Any, **options: Any) -> Any:
        return self._predict("probabilities", *args, **options)

    def _in_contribs_terms(self, spec: Any) -> Any:
        given, measured = spec.predictions, spec.eval_metric_ops
        predictions = {key: given[key] for key in ("logits", "logistic", "probabilities") if key in given}
        names = _METRICS if "logistic" in given else {"accuracy": "accuracy"}
        return spec._replace(
            predictions={**predictions, "classes": given["class_ids"][:, 0]},
            eval_metric_ops={old: measured[new] for old, new in names.items() if new in measured},
        )


class _Regressor(_Canned):
    _prediction = "scores"
    predict_scores = _Learner.predict

    def _in_contribs_terms(self, spec: Any) -> Any:
        scores = spec.predictions["predictions"]
        scores = scores[:, 0] if scores.shape[-1] == 1 else scores
        return spec._replace(predictions={"scores": scores}, eval_metric_ops={})


class DNNClassifier(_Classifier):
    pass


class DNNLinearCombinedClassifier(_Classifier):
    pass


class LinearClassifier(_Classifier):
    pass


class DNNRegressor(_Regressor):
    pass


class LinearRegressor(_Regressor):
    pass


class SKCompat:
    """scikit-learn's manner: arrays in, arrays out."""

    def __init__(self, estimator: _Learner) -> None:
        self._learner = estimator

    def fit(
        self,
        x: Any,
        y: Any,
        batch_size: int = 128,
        steps: int | None = None,
        max_steps: int | None = None,
        monitors: Any = None,
    ) -> "SKCompat":
        self._learner.fit(x, y, None, steps, batch_size, monitors, max_steps)
        return self

    def score(
        self, x: Any, y: Any, batch_size: int = 128, steps: int | None = None, name: str | None = None
    ) -> Any:
        return self._learner.evaluate(x, y, None, batch_size, steps, name)

    def predict(self, x: Any, batch_size: int = 128) -> Any:
        return self._learner._predict(None, x, None, batch_size, as_iterable=False)
