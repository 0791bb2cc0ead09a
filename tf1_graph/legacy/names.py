"""Every name that TensorFlow once had and that compat.v1 lacks or changed, one row each.

The runtime, `tf1 port`, docs/compatibility.md and the tests all read this table.
porting/forms.py continues it with the names that need nothing from the runtime.
"""

from collections.abc import Iterator
from typing import NamedTuple


class Name(NamedTuple):
    spelling: str  # after "tf."; a last part of "*" stands for every name of the implementing module
    last_version: str  # with this spelling or these arguments
    # "module:attribute" or "module"; "tf.NAME" for another name; "private.KEY" for a module that
    # runtime.internals knows; None if we lack it.
    implementation: str | None
    in_tf2: str
    numbers: str = "unknown"  # what a port to that does to them: a key of porting.effects.EFFECTS


def _each(
    where: str, version: str, module: str, in_tf2: str, names: str, numbers: str = "unknown"
) -> Iterator[Name]:
    """A row for each of `names` in `where`. "old=new" gives the name in `module`, if it is another."""
    for entry in names.split():
        old, _, new = entry.partition("=")
        new = new or old
        implementation = f"{module}.{new}" if module.split(".")[0] in ("tf", "private") else f"{module}:{new}"
        yield Name(f"{where}.{old}".lstrip("."), version, implementation, in_tf2.format(new), numbers)


_OURS = "tf1_graph.legacy"
_CONTRIB = f"{_OURS}.contrib"
_KERAS = "tf_keras.api._v1.keras"
_ESTIMATOR = "tensorflow_estimator.python.estimator"
_LEARN = ("contrib.learn", "contrib.learn.python.learn")
_CORE_CELLS = """BasicLSTMCell BasicRNNCell DeviceWrapper DropoutWrapper GRUCell LSTMCell LSTMStateTuple
    MultiRNNCell RNNCell ResidualWrapper"""
_LAYER_MODULES = """advanced_activations convolutional core embeddings merge noise normalization pooling
    recurrent wrappers"""
_WRAPPER_CELLS = "EmbeddingWrapper InputProjectionWrapper OutputProjectionWrapper"
_OLD_SEQ2SEQ = """attention_decoder basic_rnn_seq2seq embedding_attention_decoder embedding_attention_seq2seq
    embedding_rnn_decoder embedding_rnn_seq2seq model_with_buckets rnn_decoder sequence_loss
    sequence_loss_by_example tied_rnn_seq2seq"""


def summary_form(kind: str) -> str:
    return f"tf.summary.{kind}(name, data, step=step), at each step, inside `with writer.as_default():`"


def _version_1() -> Iterator[Name]:
    yield Name("keras.*", "1.15", _KERAS, "tf.keras")
    yield from _each(
        "keras.wrappers.scikit_learn",
        "1.15",
        f"{_OURS}.scikit_learn",
        "the scikeras package",
        "KerasClassifier KerasRegressor",
    )
    for package in ("layers", "mixed_precision", "utils"):
        yield Name(f"keras.{package}.*", "1.15", f"{_KERAS}.{package}", f"tf.keras.{package}")
    yield Name("keras.experimental.*", "1.15", f"{_KERAS}.experimental", "tf.keras")
    for module in _LAYER_MODULES.split():
        yield Name(f"keras.layers.{module}.*", "1.15", "tf.keras.layers", "tf.keras.layers")
    for module in ("data_utils", "generic_utils", "np_utils", "vis_utils"):
        yield Name(f"keras.utils.{module}.*", "1.15", "tf.keras.utils", "tf.keras.utils")
    yield from _each(
        "keras.experimental",
        "1.15",
        "tf_keras.src.optimizers.schedules.learning_rate_schedule",
        "tf.keras.optimizers.schedules",
        "LinearCosineDecay NoisyLinearCosineDecay",
    )
    yield from _each(
        "keras.mixed_precision.experimental",
        "1.15",
        "tf_keras.mixed_precision",
        "tf.keras.mixed_precision.{}",
        "LossScaleOptimizer Policy global_policy set_policy=set_global_policy",
    )
    yield Name(
        "config.experimental_list_devices",
        "1.15",
        f"{_CONTRIB}.eager:list_devices",
        "tf.config.list_logical_devices",
    )
    yield Name("layers.*", "1.15", "private.layers", "tf.keras.layers")
    yield from _each(
        "layers",
        "1.15",
        f"{_KERAS}.__internal__.legacy.layers",
        "tf.keras.layers.BatchNormalization",
        "BatchNormalization batch_normalization experimental",
        "batch_norm",
    )
    yield Name("nn.rnn_cell.*", "1.15", "private.rnn_cell", "tf.keras.layers.RNN and its cells")
    yield Name("estimator.*", "1.15", f"{_ESTIMATOR}.api._v1.estimator", "tf.keras.Model")
    yield Name("python.keras.*", "1.15", "tf.keras", "tf.keras")
    yield Name("python.estimator.*", "1.15", _ESTIMATOR, "tf.keras.Model")
    for module in ("examples.tutorials.mnist.input_data", *(f"{learn}.datasets.mnist" for learn in _LEARN)):
        yield Name(
            f"{module}.*", "1.15", f"{_OURS}.datasets.mnist", "tf.keras.datasets.mnist.load_data()", "mnist"
        )


def _contrib() -> Iterator[Name]:
    def slim(where: str, module: str, in_tf2: str) -> Name:
        return Name(f"contrib.{where}.*", "1.15", f"tf_slim{module}", in_tf2)

    yield from _each(
        "contrib.layers",
        "1.15",
        f"{_CONTRIB}.columns",
        "tf.keras.layers, for preprocessing",
        """bucketized_column crossed_column embedding_column input_from_feature_columns one_hot_column
        real_valued_column sparse_column_with_hash_bucket sparse_column_with_integerized_feature
        sparse_column_with_keys""",
    )
    yield Name(
        "contrib.layers.embed_sequence",
        "1.15",
        f"{_CONTRIB}.layers:embed_sequence",
        "tf.keras.layers.Embedding",
    )
    yield slim("layers", ".layers", "tf.keras.layers")
    yield slim("layers.python.layers", ".layers", "tf.keras.layers")
    yield slim("slim", "", "tf.keras")
    yield slim("slim.python.slim", "", "tf.keras")
    yield Name("contrib.slim.nets.*", "1.15", "tf_slim.nets", "tf.keras.applications")
    yield slim("framework", ".ops.variables", "tf.Variable")
    yield slim("framework", ".ops.arg_scope", "functools.partial")
    yield slim("framework.python.ops", ".ops.arg_scope", "functools.partial")
    yield slim("framework.python.ops", ".ops", "tf.Variable")
    yield from _each(
        "contrib.framework",
        "1.15",
        "tf.train",
        "tf.train.Checkpoint",
        "init_from_checkpoint list_variables load_checkpoint load_variable",
    )
    yield from _each("contrib.framework", "1.15", "tf", "tf.{}", "argsort is_tensor sort")
    yield Name("contrib.framework.nest.*", "1.15", "private.nest", "tf.nest")
    yield slim("losses", ".losses", "tf.keras.losses")
    yield slim("metrics", ".metrics", "tf.keras.metrics")
    yield slim("training", ".training.training", "tf.GradientTape")
    yield slim("training", ".training.evaluation", "tf.keras.Model.evaluate")
    yield Name("contrib.training.HParams", "1.15", f"{_CONTRIB}.hparams:HParams", "a dataclass")
    yield Name("contrib.keras.*", "1.15", "tf.keras", "tf.keras")

    for rnn in ("contrib.rnn", "contrib.rnn.python.ops.core_rnn_cell"):
        yield from _each(rnn, "1.15", "tf.nn.rnn_cell", "tf.keras.layers.RNN and its cells", _CORE_CELLS)
        yield from _each(
            rnn, "1.15", f"{_CONTRIB}.rnn", "tf.keras.layers.RNN, with other layers around it", _WRAPPER_CELLS
        )
    yield Name("contrib.rnn.core_rnn_cell.*", "1.0", "tf.contrib.rnn", "tf.keras.layers.RNN and its cells")
    yield from _each(
        "contrib.rnn",
        "1.15",
        "tf.nn",
        "tf.keras.layers.RNN",
        "static_bidirectional_rnn static_rnn static_state_saving_rnn",
    )
    yield from _each(
        "contrib.rnn",
        "1.15",
        f"{_CONTRIB}.rnn",
        "tf.keras.layers.RNN and its cells",
        "LSTMBlockCell LayerNormBasicLSTMCell stack_bidirectional_dynamic_rnn stack_bidirectional_rnn",
    )
    yield Name(
        "contrib.seq2seq.sequence_loss",
        "1.15",
        f"{_CONTRIB}.seq2seq.loss:sequence_loss",
        "the weighted mean of tf.nn.sparse_softmax_cross_entropy_with_logits",
    )
    for module, names in {
        "helpers": """CustomHelper GreedyEmbeddingHelper Helper InferenceHelper SampleEmbeddingHelper
        ScheduledEmbeddingTrainingHelper TrainingHelper""",
        "decoding": "BasicDecoder BasicDecoderOutput Decoder dynamic_decode",
        "attention": """AttentionMechanism AttentionWrapper AttentionWrapperState BahdanauAttention
        LuongAttention hardmax""",
        "beam_search": """BeamSearchDecoder BeamSearchDecoderOutput BeamSearchDecoderState
        FinalBeamSearchDecoderOutput tile_batch""",
    }.items():
        yield from _each(
            "contrib.seq2seq",
            "1.15",
            f"{_CONTRIB}.seq2seq.{module}",
            "a tf.keras.Model with its own decoding loop",
            names,
        )
    for old in ("contrib.legacy_seq2seq", "contrib.legacy_seq2seq.python.ops.seq2seq"):
        yield from _each(old, "1.15", f"{_CONTRIB}.legacy_seq2seq", "tf.keras.layers.RNN", _OLD_SEQ2SEQ)

    for learn in _LEARN:
        tables = f"{_OURS}.datasets.tables"
        yield from _each(
            f"{learn}.datasets", "1.15", tables, "tf.keras.datasets", "load_boston load_dataset load_iris"
        )
        yield from _each(
            f"{learn}.datasets.base",
            "1.15",
            tables,
            "tf.keras.datasets",
            """Dataset Datasets load_boston load_csv_with_header load_csv_without_header load_iris
            maybe_download""",
        )
        yield from _each(
            f"{learn}.preprocessing",
            "1.15",
            f"{_CONTRIB}.text",
            "tf.keras.layers.TextVectorization",
            "ByteProcessor CategoricalVocabulary VocabularyProcessor tokenizer",
        )
        yield from _each(
            learn,
            "1.15",
            f"{_CONTRIB}.learn",
            "tf.keras.Model",
            """DNNClassifier DNNLinearCombinedClassifier DNNRegressor Estimator LinearClassifier
            LinearRegressor ModeKeys ModelFnOps RunConfig SKCompat
            infer_real_valued_columns_from_input""",
        )
        yield from _each(
            f"{learn}.estimators.model_fn",
            "1.15",
            f"{_CONTRIB}.learn",
            "tf.keras.Model",
            "ModeKeys ModelFnOps",
        )
        yield from _each(
            f"{learn}.io", "1.15", "tf.estimator.inputs", "tf.data.Dataset", "numpy_input_fn pandas_input_fn"
        )
    yield Name(
        "contrib.factorization.KMeans", "1.15", "private.clustering.KMeans", "sklearn.cluster.MiniBatchKMeans"
    )
    yield Name(
        "contrib.factorization.KMeansClustering",
        "1.15",
        "tf.estimator.experimental.KMeans",
        "sklearn.cluster.KMeans",
    )

    yield Name("contrib.data.*", "1.15", "tf.data.experimental", "tf.data.experimental")
    yield from _each(
        "contrib.data",
        "1.3",
        "tf.data",
        "tf.data.{}",
        "Dataset FixedLengthRecordDataset Iterator TFRecordDataset TextLineDataset",
    )
    yield from _each(
        "contrib.data",
        "1.15",
        f"{_CONTRIB}.data",
        "the methods of tf.data.Dataset",
        "batch_and_drop_remainder padded_batch_and_drop_remainder sliding_window_batch",
    )
    for eager in ("contrib.eager", "contrib.eager.python.tfe"):
        for names, in_tf2 in {
            "Iterator": "iter(dataset)",
            "Saver": "tf.train.Checkpoint",
            "Variable": "tf.Variable",
            "list_devices num_gpus": "tf.config.list_logical_devices",
        }.items():
            yield from _each(eager, "1.15", f"{_CONTRIB}.eager", in_tf2, names, "same")
        yield from _each(
            f"{eager}.metrics", "1.15", "tf.keras.metrics", "tf.keras.metrics.{}", "Accuracy Mean"
        )
        yield from _each(
            eager,
            "1.15",
            "tf",
            "tf.{}",
            """GradientTape TensorSpec custom_gradient defun=function executing_eagerly function
            in_eager_mode=executing_eagerly py_func=py_function""",
        )
        yield Name(
            f"{eager}.enable_eager_execution",
            "1.15",
            "tf.enable_eager_execution",
            "nothing; it is the default",
        )
        yield Name(f"{eager}.Checkpoint", "1.15", "tf.train.Checkpoint", "tf.train.Checkpoint")
        yield from _each(
            eager,
            "1.15",
            "private.backprop",
            "tf.GradientTape",
            """gradients_function implicit_gradients=implicit_grad
            implicit_value_and_gradients=implicit_val_and_grad
            value_and_gradients_function=val_and_grad_function""",
            "same",
        )
    yield Name(
        "contrib.tensorboard.plugins.projector.*",
        "1.15",
        "tensorboard.plugins.projector",
        "tensorboard.plugins.projector",
    )
    yield from _each(
        "contrib.distributions",
        "1.15",
        "tf.distributions",
        "the tensorflow_probability package",
        """Bernoulli Beta Categorical Dirichlet Exponential Gamma Laplace Multinomial Normal StudentT
        Uniform kl_divergence""",
    )
    yield Name("contrib.signal.*", "1.15", "tf.signal", "tf.signal")
    yield from _each(
        "contrib.util",
        "1.15",
        "tf",
        "tf.{}",
        "constant_value=get_static_value make_ndarray make_tensor_proto",
    )
    yield from _each(
        "contrib.lookup",
        "1.15",
        "tf.lookup",
        "tf.lookup.{}",
        "HashTable=StaticHashTable KeyValueTensorInitializer TextFileInitializer",
    )
    yield from _each(
        "contrib.lookup",
        "1.15",
        "private.lookup",
        "tf.keras.layers.StringLookup",
        """index_table_from_file index_table_from_tensor index_to_string_table_from_file
        index_to_string_table_from_tensor""",
    )


def _version_0() -> Iterator[Name]:
    old = f"{_OURS}.version_0"
    yield from _each(
        "",
        "0.12",
        "tf",
        "tf.{}",
        """complex_abs=abs concat_v2=concat mul=multiply neg=negative pack=stack select=where sub=subtract
        unpack=unstack""",
    )
    yield from _each("", "0.11", "tf.math", "tf.math.{}", "inv=reciprocal")
    yield from _each(
        "",
        "0.9",
        "tf.linalg",
        "tf.linalg.{}",
        """batch_cholesky=cholesky batch_matrix_determinant=det batch_matrix_diag=diag
        batch_matrix_inverse=inv batch_matrix_solve=solve batch_matrix_transpose=matrix_transpose""",
    )
    yield from _each("", "0.12", old, "tf.{}", "concat ones_initializer reverse split zeros_initializer")
    yield Name("batch_matmul", "0.12", f"{old}:batch_matmul", "tf.matmul", "same")
    yield Name("split_v", "0.12", f"{old}:split_v", "tf.split", "same")
    yield Name("SparseTensor", "0.12", f"{old}:SparseTensor", "tf.SparseTensor")
    yield Name("image.resize_images", "0.10", f"{old}:resize_images", "tf.image.resize", "resize")
    yield from _each(
        "nn",
        "0.12",
        old,
        "tf.nn.{}",
        """nce_loss sampled_softmax_loss sigmoid_cross_entropy_with_logits
        softmax_cross_entropy_with_logits sparse_softmax_cross_entropy_with_logits""",
    )
    for kind in ("audio", "histogram", "image", "scalar"):
        yield Name(f"{kind}_summary", "0.12", f"{_OURS}.summaries:{kind}_summary", summary_form(kind), "same")
    yield from _each(
        "", "0.12", "tf.summary", "tf.summary", "merge_all_summaries=merge_all merge_summary=merge"
    )
    yield from _each(
        "train",
        "0.12",
        "tf.summary",
        "tf.summary.create_file_writer",
        "SummaryWriter=FileWriter SummaryWriterCache=FileWriterCache",
    )
    for nn in ("nn", "python.ops.rnn", "models.rnn.rnn"):
        yield from _each(
            nn,
            "0.12",
            "tf.nn",
            "tf.keras.layers.RNN",
            """bidirectional_rnn=static_bidirectional_rnn rnn=static_rnn
            state_saving_rnn=static_state_saving_rnn""",
        )
    yield Name("python.ops.rnn.*", "1.15", "private.rnn", "tf.keras.layers.RNN")
    yield Name("models.rnn.rnn.*", "0.8", "private.rnn", "tf.keras.layers.RNN")
    for cells, in_tf2, numbers in (
        ("BasicLSTMCell LSTMCell", "tf.keras.layers.LSTMCell(units)", "lstm"),
        ("BasicRNNCell", "tf.keras.layers.SimpleRNNCell(units)", "draws"),
        ("GRUCell", "tf.keras.layers.GRUCell(units, reset_after=False)", "gru"),
        ("MultiRNNCell", "tf.keras.layers.StackedRNNCells(cells)", "same"),
    ):
        yield from _each("nn.rnn_cell", "1.0", f"{_OURS}.cells", in_tf2, cells, numbers)
    yield from _each(
        "nn.rnn_cell",
        "0.12",
        f"{_CONTRIB}.rnn",
        "tf.keras.layers.RNN, with other layers around it",
        _WRAPPER_CELLS,
    )
    for package in ("python.ops", "models.rnn"):
        yield Name(f"{package}.rnn_cell.*", "1.15", "tf.nn.rnn_cell", "tf.keras.layers.RNN and its cells")
    for package in ("nn", "python.ops", "models.rnn"):
        yield Name(f"{package}.seq2seq.*", "0.12", "tf.contrib.legacy_seq2seq", "tf.keras.layers.RNN")


_LACKING = {
    "autograph": "tf.autograph",
    "bayesflow": "the tensorflow_probability package",
    "crf": "the CRF layer of the keras-crf package",
    "cudnn_rnn": "tf.keras.layers.LSTM or tf.keras.layers.GRU",
    "distribute": "tf.distribute",
    "estimator": "tf.keras.Model",
    "graph_editor": "tf.import_graph_def, with input_map",
    "image": "tf.image",
    "lite": "tf.lite",
    "model_pruning": "the tensorflow_model_optimization package",
    "opt": "tf.keras.optimizers, or scipy.optimize",
    "predictor": "tf.saved_model.load",
    "quantize": "the tensorflow_model_optimization package",
    "saved_model": "tf.saved_model",
    "summary": "tf.summary",
    "tensor_forest": "sklearn.ensemble.RandomForestClassifier",
    "tfprof": "tf.profiler",
    "timeseries": "tf.keras.layers.LSTM",
    "tpu": "tf.distribute.TPUStrategy",
}

NAMES = [
    *_version_1(),
    *_contrib(),
    *_version_0(),
    *(Name(f"contrib.{module}", "1.15", None, instead) for module, instead in _LACKING.items()),
]
