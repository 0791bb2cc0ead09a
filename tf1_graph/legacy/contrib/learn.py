"""tf.contrib.learn's estimators, with `fit(x, y)` and their own defaults, on top of tf.estimator's."""

import inspect
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from tf1_graph.legacy.contrib.columns import named_features, real_valued_column
from tf1_graph.runtime.backend import tf

_core = tf.estimator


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
        return self._estimator.evaluate(self._inputs(x, y, input_fn, batch_size), steps, name=name, **options)

    def _predict(
        self,
        key: str | None,
        x: Any = None,
        input_fn: Any = None,
        batch_size: int | None = None,
        as_iterable: bool = True,
    ) -> Any:
        rows: Iterator[Any] = self._estimator.predict(self._inputs(x, None, input_fn, batch_size))
        if key:
            rows = (row[key][0] if row[key].shape == (1,) else row[key] for row in rows)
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
        self._estimator = build(*args, **options, weight_column=weight_column_name, loss_reduction=mean)


class _Classifier(_Canned):
    _prediction = "class_ids"
    predict_classes = _Learner.predict

    def predict_proba(self, *args: Any, **options: Any) -> Any:
        return self._predict("probabilities", *args, **options)


class _Regressor(_Canned):
    _prediction = "predictions"
    predict_scores = _Learner.predict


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
        rows = self._learner._predict(None, x, None, batch_size, as_iterable=False)
        if isinstance(self._learner, _Classifier):
            return {**rows, "classes": rows["class_ids"][:, 0]}
        return {"scores": np.squeeze(rows["predictions"])} if isinstance(self._learner, _Regressor) else rows
