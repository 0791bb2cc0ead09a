"""scikit-learn."""

import inspect
from typing import Any

import numpy as np

from tf1_graph.files import DATA
from tf1_graph.legacy.datasets.tables import load_csv_with_header
from tf1_graph.legacy.libraries import add, add_module, rename_keywords
from tf1_graph.runtime.namespace import Namespace, load, provide

_SELECTION = "sklearn.model_selection"


def restore(sklearn: Any) -> None:
    for name in ("cross_validation", "grid_search", "learning_curve"):
        module = Namespace(f"sklearn.{name}")
        provide(module, "*", _SELECTION)
        add_module(sklearn, name, module)
    for splitter in (KFold, ShuffleSplit, StratifiedKFold):
        setattr(sklearn.cross_validation, splitter.__name__, splitter)


# The old splitters were given the data's size or labels, and were iterated over directly.


def KFold(n: int, n_folds: int = 3, shuffle: bool = False, random_state: Any = None) -> list[Any]:
    splitter = load(_SELECTION).KFold(
        n_folds, shuffle=shuffle, random_state=random_state if shuffle else None
    )
    return list(splitter.split(range(n)))


def StratifiedKFold(y: Any, n_folds: int = 3, shuffle: bool = False, random_state: Any = None) -> list[Any]:
    splitter = load(_SELECTION).StratifiedKFold(
        n_folds, shuffle=shuffle, random_state=random_state if shuffle else None
    )
    return list(splitter.split(y, y))


def ShuffleSplit(
    n: int, n_iter: int = 10, test_size: Any = 0.1, train_size: Any = None, random_state: Any = None
) -> list[Any]:
    splitter = load(_SELECTION).ShuffleSplit(
        n_iter, test_size=test_size, train_size=train_size, random_state=random_state
    )
    return list(splitter.split(range(n)))


def restore_datasets(datasets: Any) -> None:
    add(datasets, load_boston=load_boston)


def load_boston(return_X_y: bool = False) -> Any:
    path = DATA / "boston.csv"
    data, target = load_csv_with_header(path, float, float)
    if return_X_y:
        return data, target
    names = np.array(path.read_text().partition("\n")[0].split(",")[:-1])
    description = "Boston house prices: 506 census tracts, 13 features (Harrison and Rubinfeld, 1978)."
    return load("sklearn.utils:Bunch")(
        data=data, target=target, feature_names=names, DESCR=description, filename=str(path)
    )


def restore_manifold(manifold: Any) -> None:
    if "max_iter" in inspect.signature(manifold.TSNE).parameters:
        rename_keywords(manifold.TSNE, "__init__", n_iter="max_iter")


def restore_externals(externals: Any) -> None:
    for name in ("joblib", "six"):
        add_module(externals, name, load(name))


def restore_preprocessing(preprocessing: Any) -> None:
    add(preprocessing, Imputer=_imputer)
    rename_keywords(preprocessing.OneHotEncoder, "__init__", sparse="sparse_output")


def _imputer(
    missing_values: Any = "NaN", strategy: str = "mean", axis: int = 0, verbose: int = 0, copy: bool = True
) -> Any:
    if axis != 0:
        raise ValueError("Imputer(axis=1) is gone; use sklearn.impute.SimpleImputer on the transposed data")
    missing = float("nan") if missing_values == "NaN" else missing_values
    return load("sklearn.impute:SimpleImputer")(missing_values=missing, strategy=strategy, copy=copy)
