"""tf.keras.wrappers.scikit_learn: a Keras model as a scikit-learn estimator."""

import inspect
from collections.abc import Callable
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin


class _Wrapper(BaseEstimator):
    """`sk_params` go to whichever of `build_fn`, `fit`, `predict` and `evaluate` names them."""

    def __init__(self, build_fn: Callable[..., Any] | None = None, **sk_params: Any) -> None:
        self.build_fn, self.sk_params = build_fn, sk_params

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {**self.sk_params, "build_fn": self.build_fn}

    def set_params(self, **params: Any) -> "_Wrapper":
        self.sk_params.update(params)
        return self

    def _call(self, function: Any, *args: Any, **overrides: Any) -> Any:
        accepted = inspect.signature(function).parameters
        given = {name: value for name, value in self.sk_params.items() if name in accepted}
        return function(*args, **{**given, **overrides})

    def _targets(self, y: Any) -> Any:
        return y

    def fit(self, x: Any, y: Any, **keywords: Any) -> Any:
        self.model = self._call(self.build_fn or self)
        self.history_ = self._call(self.model.fit, x, self._targets(y), **keywords)
        return self.history_

    def _evaluate(self, x: Any, y: Any, **keywords: Any) -> dict[str, float]:
        values = np.atleast_1d(self._call(self.model.evaluate, x, self._targets(y), **keywords))
        return dict(zip(self.model.metrics_names, values, strict=True))


class KerasClassifier(ClassifierMixin, _Wrapper):
    def fit(self, x: Any, y: Any, **keywords: Any) -> Any:
        y = np.asarray(y)
        self.classes_ = np.arange(y.shape[1]) if y.ndim == 2 and y.shape[1] > 1 else np.unique(y)
        self.n_classes_ = len(self.classes_)
        return super().fit(x, y, **keywords)

    def _targets(self, y: Any) -> Any:
        y = np.asarray(y)
        if y.ndim == 2 and y.shape[1] > 1:
            return y
        indices = np.searchsorted(self.classes_, y)
        loss = getattr(self.model.loss, "__name__", None) or getattr(self.model.loss, "name", self.model.loss)
        return np.eye(self.n_classes_)[indices.ravel()] if loss == "categorical_crossentropy" else indices

    def predict_proba(self, x: Any, **keywords: Any) -> Any:
        chances = self._call(self.model.predict, x, **keywords)
        return np.hstack([1 - chances, chances]) if chances.shape[1] == 1 else chances

    def predict(self, x: Any, **keywords: Any) -> Any:
        return self.classes_[self.predict_proba(x, **keywords).argmax(axis=1)]

    def score(self, x: Any, y: Any, **keywords: Any) -> float:
        results = self._evaluate(x, y, **keywords)
        for name in results.keys() & {"acc", "accuracy"}:
            return results[name]
        raise ValueError('scoring needs a model that was compiled with metrics=["accuracy"]')


class KerasRegressor(RegressorMixin, _Wrapper):
    def predict(self, x: Any, **keywords: Any) -> Any:
        return np.squeeze(self._call(self.model.predict, x, **keywords))

    def score(self, x: Any, y: Any, **keywords: Any) -> float:
        return -self._evaluate(x, y, **keywords)["loss"]
