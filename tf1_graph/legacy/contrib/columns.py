"""tf.contrib.layers' feature columns, as those of tf.feature_column."""

from collections.abc import Mapping, Sequence
from typing import Any

from tf1_graph.runtime.backend import tf
from tf1_graph.runtime.internals import Tensor

UNNAMED = "x"  # for contrib's column "", which stood for a bare array of features
_columns = tf.feature_column


def real_valued_column(
    column_name: str,
    dimension: int = 1,
    default_value: Any = None,
    dtype: Any = tf.float32,
    normalizer: Any = None,
) -> Any:
    return _columns.numeric_column(column_name or UNNAMED, (dimension,), default_value, dtype, normalizer)


def _check_sum(combiner: str) -> None:
    if combiner != "sum":
        raise NotImplementedError(
            f"tf1_graph has no combiner {combiner!r} here; use LinearClassifier(sparse_combiner=)"
        )


def sparse_column_with_keys(
    column_name: str,
    keys: Sequence[Any],
    default_value: int = -1,
    combiner: str = "sum",
    dtype: Any = tf.string,
) -> Any:
    _check_sum(combiner)
    return _columns.categorical_column_with_vocabulary_list(column_name, keys, dtype, default_value)


def sparse_column_with_hash_bucket(
    column_name: str, hash_bucket_size: int, combiner: str = "sum", dtype: Any = tf.string
) -> Any:
    _check_sum(combiner)
    return _columns.categorical_column_with_hash_bucket(column_name, hash_bucket_size, dtype)


def sparse_column_with_integerized_feature(
    column_name: str, bucket_size: int, combiner: str = "sum", dtype: Any = tf.int64
) -> Any:
    _check_sum(combiner)
    return _columns.categorical_column_with_identity(column_name, bucket_size)


def bucketized_column(source_column: Any, boundaries: Sequence[float]) -> Any:
    return _columns.bucketized_column(source_column, sorted({*boundaries}))


def crossed_column(
    columns: Sequence[Any], hash_bucket_size: int, combiner: str = "sum", hash_key: int | None = None
) -> Any:
    _check_sum(combiner)
    # tf.feature_column crosses the raw values of a hashed column, by its name.
    keys = [
        column.key if hasattr(column, "hash_bucket_size") and hasattr(column, "key") else column
        for column in columns
    ]
    return _columns.crossed_column(keys, hash_bucket_size, hash_key)


def embedding_column(
    sparse_id_column: Any, dimension: int, combiner: str = "mean", initializer: Any = None, **options: Any
) -> Any:
    return _columns.embedding_column(sparse_id_column, dimension, combiner, initializer, **options)


def one_hot_column(sparse_id_column: Any) -> Any:
    return _columns.indicator_column(sparse_id_column)


def named_features(features: Any) -> dict[str, Any]:
    items = features.items() if isinstance(features, Mapping) else [("", features)]
    return {name or UNNAMED: values for name, values in items}


def input_from_feature_columns(
    columns_to_tensors: Any,
    feature_columns: Any,
    weight_collections: Any = None,
    trainable: bool = True,
    scope: Any = None,
) -> Tensor:
    with tf.variable_scope(scope, "input_from_feature_columns"):
        return _columns.input_layer(
            named_features(columns_to_tensors), feature_columns, weight_collections, trainable
        )
