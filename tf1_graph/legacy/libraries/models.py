"""Keras."""

from typing import Any

from tf1_graph.legacy.libraries import add


def restore_sequential(sequential: Any) -> None:
    def predict_classes(model: Any, x: Any, batch_size: int = 32, verbose: int = 0) -> Any:
        chances = model.predict(x, batch_size=batch_size, verbose=verbose)
        return chances.argmax(axis=-1) if chances.shape[-1] > 1 else (chances > 0.5).astype("int32")

    def predict_proba(model: Any, x: Any, batch_size: int = 32, verbose: int = 0) -> Any:
        return model.predict(x, batch_size=batch_size, verbose=verbose)

    add(sequential.Sequential, predict_classes=predict_classes, predict_proba=predict_proba)
