"""The rest of the table of names: what TF2 uses for names that need no row of the runtime's.

Plain renames are not here: scripts/derive_tables.py finds them, and writes data/changes_in_tf2.json.
"""

from collections.abc import Iterator

from tf1_graph.legacy.names import Name, summary_form

_NOTHING = "nothing; "
_LAYERS = "tf.keras.layers"
_ONCE = "; make it once, outside the step"
_CALL = "no Session: call a @tf.function, or run the ops eagerly"
_TAPE = "tape.gradient(y, xs), after computing y inside `with tf.GradientTape() as tape:`"


def _each(names: str, in_tf2: str, numbers: str = "same", where: str = "") -> Iterator[Name]:
    """A row for each of `names` in each module of `where`. In "old=new", `new` fills the braces."""
    for module in where.split() or [""]:
        for entry in names.split():
            old, _, new = entry.partition("=")
            yield Name(f"{module}.{old}".lstrip("."), "1.15", None, in_tf2.format(new or old), numbers)


def _graphs_and_sessions() -> Iterator[Name]:
    yield from _each("Session InteractiveSession get_default_session keras.backend.get_session", _CALL)
    yield from _each("keras.backend.set_session", _NOTHING + "Keras has no Session")
    yield from _each(
        "placeholder keras.backend.placeholder",
        "a parameter of a @tf.function; tf.TensorSpec(shape, dtype) in input_signature converts what is fed",
    )
    yield from _each("placeholder_with_default", "a parameter of a @tf.function, with a default")
    yield from _each(
        "sparse_placeholder=Sparse sparse.placeholder=Sparse ragged.placeholder=Ragged",
        "a parameter of a @tf.function, with a tf.{}TensorSpec",
    )
    yield from _each("SparseTensorValue", "tf.SparseTensor")
    yield from _each("ragged.RaggedTensorValue ragged.constant_value", "tf.ragged.constant")
    yield from _each(
        "get_default_graph reset_default_graph", _NOTHING + "keep Python references to what you need"
    )
    yield from _each("Graph wrap_function", "@tf.function, which builds a graph from a Python function")
    yield from _each("keras.backend.function", "@tf.function")
    yield from _each(
        "ConfigProto GPUOptions",
        "tf.config.set_visible_devices, tf.config.experimental.set_memory_growth and tf.config.threading",
    )
    yield from _each("GraphOptions OptimizerOptions", "tf.config.optimizer.set_experimental_options")
    yield from _each("RunOptions RunMetadata profiler.*", "tf.profiler.experimental.Profile(logdir)")
    yield from _each(
        """enable_eager_execution enable_control_flow_v2 enable_resource_variables enable_tensor_equality
        enable_v2_behavior enable_v2_tensorshape control_flow_v2_enabled resource_variables_enabled""",
        _NOTHING + "it is always on",
    )
    yield from _each(
        """disable_eager_execution disable_control_flow_v2 disable_resource_variables disable_tensor_equality
        disable_v2_behavior disable_v2_tensorshape experimental.output_all_intermediates""",
        _NOTHING + "remove it once the rest is ported",
    )
    yield from _each(
        "get_session_handle get_session_tensor delete_session_tensor", _NOTHING + "keep the tensor itself"
    )
    yield from _each(
        """GraphKeys add_to_collection add_to_collections get_collection get_collection_ref losses.add_loss
        losses.get_losses losses.get_total_loss""",
        "no collections: keep a Python list, or use model.trainable_variables and model.losses",
    )
    yield from _each("GraphKeys.UPDATE_OPS", _NOTHING + "call the layers with training=True")
    yield from _each(
        "colocate_with container train.replica_device_setter", "tf.device, or tf.distribute.Strategy"
    )
    yield from _each("op_scope", "tf.name_scope")
    yield from _each(
        """AttrValue GraphDef MetaGraphDef NameAttrList NodeDef TensorInfo graph_util.*
        train.export_meta_graph train.import_meta_graph train.SaverDef saved_model.* saved_model.load""",
        "tf.saved_model.save(module, folder) and tf.saved_model.load(folder), with a tf.Module",
    )
    yield from _each("gradients", _TAPE)
    yield from _each("hessians", "tape.jacobian of a gradient, with one tf.GradientTape inside another")


def _variables() -> Iterator[Name]:
    yield from _each(
        "get_variable get_local_variable",
        "tf.Variable(initializer(shape), name=name); the default was tf.keras.initializers.GlorotUniform()",
        "get_variable",
    )
    yield from _each(
        "variable_scope variable_op_scope get_variable_scope VariableScope AUTO_REUSE make_template",
        "a tf.Module or a layer that holds the variables; to share them, call the same object again",
    )
    yield from _each(
        """global_variables_initializer local_variables_initializer variables_initializer tables_initializer
        initialize_all_variables initialize_local_variables initialize_variables initialize_all_tables
        initializers.global_variables initializers.local_variables initializers.variables
        initializers.tables_initializer is_variable_initialized assert_variables_initialized
        report_uninitialized_variables""",
        _NOTHING + "a variable has its value once it is made. To start again, assign that value back",
    )
    yield from _each("trainable_variables", "model.trainable_variables, or tape.watched_variables()")
    yield from _each(
        "global_variables all_variables local_variables model_variables moving_average_variables",
        "the `variables` of a tf.Module, layer or metric",
    )
    yield from _each("assign assign_add assign_sub", "the method tf.Variable.{}, which acts at once")
    yield from _each("scatter_nd_add scatter_nd_sub scatter_nd_update", "the method tf.Variable.{}")
    yield from _each(
        """scatter_add scatter_div scatter_max scatter_min scatter_mul scatter_sub scatter_update
        batch_scatter_update""",
        "the method tf.Variable.{}, with tf.IndexedSlices(updates, indices)",
    )
    yield from _each("count_up_to", "tf.data.Dataset.range")
    yield from _each(
        """create_partitioned_variables fixed_size_partitioner min_max_variable_partitioner
        variable_axis_size_partitioner""",
        "tf.distribute.experimental.partitioners",
    )
    yield from _each(
        "train.Saver",
        "tf.train.Checkpoint(model=model, optimizer=optimizer), with a tf.train.CheckpointManager",
    )
    yield from _each(
        "NewCheckpointReader init_from_checkpoint warm_start VocabInfo",
        "tf.train.load_checkpoint(path).get_tensor(name), then assign it",
        where="train",
    )
    yield from _each(
        """checkpoint_exists generate_checkpoint_state_proto get_checkpoint_mtimes remove_checkpoint
        update_checkpoint_state""",
        "tf.train.CheckpointManager",
        where="train",
    )
    yield from _each(
        "assert_global_step create_global_step get_global_step get_or_create_global_step global_step",
        "optimizer.iterations",
        where="train contrib.framework",
    )


def _randomness() -> Iterator[Name]:
    new = "tf.keras.initializers"
    yield from _each(
        "set_random_seed random.set_random_seed",
        "tf.random.set_seed(seed); with Keras layers, tf.keras.utils.set_random_seed(seed)",
        "seed",
    )
    yield from _each("get_seed random.get_seed", "tf.random.Generator", "draws")
    yield from _each(
        "random.normal random.uniform random.truncated_normal random.gamma random.poisson random.shuffle "
        "random.categorical image.random_crop",
        "tf.{}",
        "draws",
    )
    yield from _each("multinomial random.multinomial", "tf.random.categorical", "draws")
    yield from _each("random.stateless_multinomial", "tf.random.stateless_categorical")
    yield from _each(
        """random_normal_initializer=RandomNormal initializers.random_normal=RandomNormal
        truncated_normal_initializer=TruncatedNormal initializers.truncated_normal=TruncatedNormal""",
        new + ".{}(mean, stddev); TF1's defaults were 0 and 1",
        "stddev",
    )
    yield from _each(
        "random_uniform_initializer initializers.random_uniform",
        new + ".RandomUniform(minval, maxval); TF1's defaults were 0 and 1",
        "uniform",
    )
    yield from _each(
        """glorot_normal_initializer=GlorotNormal glorot_uniform_initializer=GlorotUniform
        orthogonal_initializer=Orthogonal variance_scaling_initializer=VarianceScaling
        keras.initializers.normal=RandomNormal keras.initializers.uniform=RandomUniform""",
        new + ".{}",
        "draws",
    )
    yield from _each(
        "uniform_unit_scaling_initializer initializers.uniform_unit_scaling",
        new + '.VarianceScaling(scale=factor**2, distribution="uniform")',
        "draws",
    )
    slim = "contrib.layers contrib.slim"
    yield from _each(
        "xavier_initializer xavier_initializer_conv2d",
        f"{new}.GlorotUniform(), or {new}.GlorotNormal() for uniform=False",
        "draws",
        slim,
    )
    yield from _each(
        "variance_scaling_initializer",
        f"{new}.VarianceScaling(scale=factor); contrib's default factor was 2",
        "draws",
        slim,
    )


def _training() -> Iterator[Name]:
    for name, form, numbers in (
        ("GradientDescent", "SGD(learning_rate), or variable.assign_sub(learning_rate * gradient)", "same"),
        ("Momentum", "SGD(learning_rate, momentum=momentum, nesterov=use_nesterov)", "momentum"),
        ("Adam", "Adam(learning_rate, beta_1=beta1, beta_2=beta2, epsilon=epsilon or 1e-8)", "epsilon"),
        ("Adadelta", "Adadelta(learning_rate, epsilon=epsilon or 1e-8)", "epsilon"),
        ("Adagrad", "Adagrad(learning_rate, epsilon=0.0)", "adagrad"),
        ("RMSProp", "RMSprop(learning_rate, rho=decay, epsilon=epsilon or 1e-10)", "rmsprop"),
        ("Ftrl", "Ftrl(learning_rate)", "unknown"),
    ):
        yield from _each(f"train.{name}Optimizer", f"tf.keras.optimizers.{form}", numbers)
    yield from _each(
        "Optimizer AdagradDAOptimizer ProximalAdagradOptimizer ProximalGradientDescentOptimizer",
        "a subclass of tf.keras.optimizers.Optimizer",
        "unknown",
        "train",
    )
    yield from _each(
        "adadelta=Adadelta adagrad=Adagrad adam=Adam rmsprop=RMSprop sgd=SGD",
        "tf.keras.optimizers.{}",
        where="keras.optimizers",
    )
    yield from _each("ModeKeys", "the training= argument of a tf.keras.Model's call", where="estimator")
    schedule = "tf.keras.optimizers.schedules.{}, given to the optimizer as its learning_rate"
    yield from _each(
        """exponential_decay=ExponentialDecay inverse_time_decay=InverseTimeDecay cosine_decay=CosineDecay
        polynomial_decay=PolynomialDecay cosine_decay_restarts=CosineDecayRestarts
        piecewise_constant=PiecewiseConstantDecay piecewise_constant_decay=PiecewiseConstantDecay""",
        schedule,
        where="train",
    )
    yield from _each("CosineDecay CosineDecayRestarts", schedule, where="keras.experimental")
    yield from _each(
        "train.natural_exp_decay=ExponentialDecay", schedule + ", with exp(-decay_rate) as the rate"
    )
    yield from _each(
        "linear_cosine_decay noisy_linear_cosine_decay",
        "a subclass of tf.keras.optimizers.schedules.LearningRateSchedule",
        "unknown",
        "train",
    )
    yield from _each(
        "train.*",
        "your own loop around a @tf.function, or tf.keras.Model.fit with tf.keras.callbacks",
        "unknown",
    )
    yield from _each("train.experimental.*", "tf.keras.mixed_precision", "unknown")
    yield from _each(
        """train.SyncReplicasOptimizer ConditionalAccumulator ConditionalAccumulatorBase distribute.*
        SparseConditionalAccumulator sparse.SparseConditionalAccumulator keras.utils.multi_gpu_model""",
        "tf.distribute.MirroredStrategy",
        "unknown",
    )
    yield from _each("tpu.*", "tf.distribute.TPUStrategy", "unknown")


def _losses() -> Iterator[Name]:
    yield from _each(
        "mean_squared_error=MeanSquaredError absolute_difference=MeanAbsoluteError huber_loss=Huber",
        "tf.keras.losses.{}()(labels, predictions)",
        "weighted_loss",
        "losses",
    )
    yield from _each(
        """softmax_cross_entropy=Categorical sparse_softmax_cross_entropy=SparseCategorical
        sigmoid_cross_entropy=Binary""",
        "tf.keras.losses.{}Crossentropy(from_logits=True)(labels, logits)",
        "logits",
        "losses",
    )
    yield from _each(
        """log_loss=BinaryCrossentropy hinge_loss=Hinge cosine_distance=CosineSimilarity
        compute_weighted_loss=Loss mean_pairwise_squared_error=Loss""",
        "tf.keras.losses.{}",
        "unknown",
        "losses",
    )
    yield from _each("losses.Reduction", 'reduction="sum", "sum_over_batch_size" or None', "weighted_loss")
    yield from _each("get_regularization_loss get_regularization_losses", "model.losses", where="losses")
    yield from _each(
        "nn.softmax_cross_entropy_with_logits_v2", "tf.nn.softmax_cross_entropy_with_logits(labels, logits)"
    )
    yield from _each("nn.ctc_loss_v2", "tf.nn.ctc_loss")
    yield from _each(
        "nn.ctc_loss", "tf.nn.ctc_loss(labels, logits, label_length, logit_length, blank_index=-1)", "unknown"
    )
    yield from _each(
        """accuracy=Accuracy mean=Mean precision=Precision recall=Recall mean_iou=MeanIoU
        mean_absolute_error=MeanAbsoluteError mean_squared_error=MeanSquaredError
        root_mean_squared_error=RootMeanSquaredError true_positives=TruePositives true_negatives=TrueNegatives
        false_positives=FalsePositives false_negatives=FalseNegatives""",
        "tf.keras.metrics.{}; update_state() stands for the update op, and result() for the value",
        where="metrics",
    )
    yield from _each("metrics.auc", "tf.keras.metrics.AUC", "unknown")
    yield from _each("metrics.* keras.metrics.*", "tf.keras.metrics, or a tf.keras.metrics.Metric", "unknown")
    both = "keras.losses keras.metrics"
    yield from _each("cosine cosine_proximity", "tf.keras.losses.cosine_similarity", "unknown", both)
    yield from _each(
        """mean_absolute_error=MAE mean_absolute_percentage_error=MAPE mean_squared_error=MSE
        mean_squared_logarithmic_error=MSLE""",
        "tf.keras.losses.{}",
        where=both,
    )
    slim = "contrib.layers contrib.slim"
    yield from _each("l2_regularizer", "tf.keras.regularizers.L2(scale / 2)", "l2", slim)
    yield from _each("l1_regularizer", "tf.keras.regularizers.L1(scale)", where=slim)
    yield from _each("l1_l2_regularizer", "tf.keras.regularizers.L1L2(scale_l1, scale_l2 / 2)", "l2", slim)
    yield from _each("keras.regularizers.l1_l2", "tf.keras.regularizers.L1L2(l1, l2)", "l1_l2")
    yield from _each("no_regularizer", "None")


def _layers() -> Iterator[Name]:
    weighted = """dense=Dense conv1d=Conv1D conv2d=Conv2D conv3d=Conv3D conv2d_transpose=Conv2DTranspose
        conv3d_transpose=Conv3DTranspose separable_conv1d=SeparableConv1D separable_conv2d=SeparableConv2D"""
    plain = "flatten=Flatten " + " ".join(
        f"{kind}_pooling{n}d={kind.title()}Pooling{n}D" for kind in ("max", "average") for n in (1, 2, 3)
    )
    for names, advice, numbers in (
        (weighted, _ONCE, "draws"),
        (plain, "", "same"),
        ("dropout=Dropout", "; pass training= to the call", "dropout_layer"),
    ):
        classes = " ".join(entry.partition("=")[2] for entry in names.split())
        yield from _each(f"{names} {classes}", _LAYERS + ".{}(...)(inputs)" + advice, numbers, "layers")
    yield from _each("Layer InputSpec", _LAYERS + ".{}", where="layers")

    slim = "contrib.layers contrib.slim"
    yield from _each(
        "fully_connected", _LAYERS + '.Dense(units, activation="relu")' + _ONCE, "contrib_relu", slim
    )
    yield from _each(
        "conv2d=Conv2D convolution2d=Conv2D conv2d_transpose=Conv2DTranspose",
        _LAYERS + '.{}(filters, kernel_size, padding="same", activation="relu")' + _ONCE,
        "contrib_relu",
        slim,
    )
    yield from _each(
        "max_pool2d=Max avg_pool2d=Average", _LAYERS + ".{}Pooling2D(kernel_size, strides=2)", where=slim
    )
    yield from _each("flatten", _LAYERS + ".Flatten()(inputs)", where=slim)
    yield from _each("dropout", _LAYERS + ".Dropout(1 - keep_prob)(inputs, training=True)", "keep_prob", slim)
    yield from _each(
        "batch_norm", _LAYERS + ".BatchNormalization(momentum=0.999, scale=False)", "contrib_batch_norm", slim
    )
    yield from _each(
        "contrib.slim.arg_scope contrib.framework.arg_scope", "functools.partial, to fix a layer's arguments"
    )

    yield from _each(
        "dynamic_rnn static_rnn",
        _LAYERS + ".RNN(cell, return_sequences=True, return_state=True), on one batch-major "
        "tensor; sequence_length becomes mask=tf.sequence_mask(lengths)",
        "unknown",
        "nn",
    )
    yield from _each(
        "bidirectional_dynamic_rnn static_bidirectional_rnn", _LAYERS + ".Bidirectional", "unknown", "nn"
    )
    yield from _each("raw_rnn static_state_saving_rnn", "a loop that calls the cell", "unknown", "nn")
    yield from _each(
        "nn.rnn_cell.DropoutWrapper", "the cell's dropout=, which is 1 - input_keep_prob", "keep_prob"
    )
    yield from _each("nn.rnn_cell.LSTMStateTuple", "the list [h, c]", "order")
    yield from _each(
        "LSTM LSTMCell GRU GRUCell ConvLSTM2D",
        _LAYERS + ".{}, with recurrent_activation= given",
        "keras_gates",
        "keras.layers",
    )
    yield from _each("CuDNNLSTM=LSTM CuDNNGRU=GRU", _LAYERS + ".{}", "draws", "keras.layers")
    yield from _each("keras.activations.hard_sigmoid", "tf.clip_by_value(x / 5 + 0.5, 0, 1)", "hard_sigmoid")
    yield from _each("nn.fused_batch_norm", "tf.nn.batch_normalization, with tf.nn.moments", "unknown")
    yield from _each("nn.xw_plus_b", "tf.matmul(x, weights) + biases")
    yield from _each("nn.relu_layer", "tf.nn.relu(tf.matmul(x, weights) + biases)")
    yield from _each("feature_column.*", _LAYERS + ", for preprocessing", "unknown")
    yield from _each(
        "learning_phase learning_phase_scope set_learning_phase in_test_phase in_train_phase",
        "the training= argument of a layer's call",
        where="keras.backend",
    )


def _input_and_output() -> Iterator[Name]:
    yield from _each(
        """TFRecordReader=TFRecordDataset TextLineReader=TextLineDataset ReaderBase=Dataset LMDBReader=Dataset
        FixedLengthRecordReader=FixedLengthRecordDataset IdentityReader=Dataset
        python_io.tf_record_iterator=TFRecordDataset io.tf_record_iterator=TFRecordDataset""",
        "tf.data.{}",
    )
    yield from _each("WholeFileReader", "dataset.map(tf.io.read_file)")
    yield from _each("TFRecordCompressionType", 'the strings "GZIP" and "ZLIB"', where="io python_io")
    yield from _each(
        "input_producer range_input_producer slice_input_producer string_input_producer",
        "tf.data.Dataset.from_tensor_slices(items).shuffle(len(items)).repeat(num_epochs)",
        "draws",
        "train",
    )
    yield from _each("batch batch_join maybe_batch maybe_batch_join", "tf.data.Dataset.batch", where="train")
    yield from _each(
        "shuffle_batch shuffle_batch_join maybe_shuffle_batch maybe_shuffle_batch_join",
        "tf.data.Dataset.shuffle, then tf.data.Dataset.batch",
        "draws",
        "train",
    )
    yield from _each("estimator.inputs.*", "tf.data.Dataset.from_tensor_slices((x, y)).batch(n)", "unknown")
    yield from _each(
        "contrib.training.bucket_by_sequence_length", "tf.data.Dataset.bucket_by_sequence_length", "unknown"
    )
    yield from _each("train.limit_epochs", "tf.data.Dataset.repeat")
    yield from _each(
        "QueueRunner add_queue_runner start_queue_runners queue_runner.* LooperThread",
        _NOTHING + "a tf.data.Dataset needs no threads of yours",
        where="train",
    )
    yield from _each(
        "Iterator make_one_shot_iterator make_initializable_iterator",
        "`for batch in dataset:`, or iter(dataset)",
        where="data",
    )
    yield from _each("data.*", "tf.data.Dataset.element_spec")
    yield from _each("data.experimental.*", "the methods of tf.data.Dataset, and tf.data.Options", "unknown")
    yield from _each(
        """Copy=copy DeleteRecursively=rmtree Exists=exists FastGFile=GFile Glob=glob IsDirectory=isdir
        ListDirectory=listdir MakeDirs=makedirs MkDir=mkdir Remove=remove Rename=rename Stat=stat
        Walk=walk""",
        "tf.io.gfile.{}",
        where="gfile",
    )
    yield from _each("gfile.*=io.gfile python_io.*=io spectral.*=signal", "tf.{}")
    yield from _each("manip.*", "the same names directly in the package, such as tf.roll")
    yield from _each("resource_loader.*", "importlib.resources")
    yield from _each("app.* app.flags.* flags.*", "argparse, or absl.flags and absl.app")
    yield from _each("logging.*", "tf.get_logger(), which is a logging.Logger")
    yield from _each("Print", "tf.print(...), as a statement of its own")

    for kind in ("audio", "histogram", "image", "scalar", "text"):
        yield from _each(f"summary.{kind}", summary_form(kind))
    yield from _each("FileWriter FileWriterCache", "tf.summary.create_file_writer(logdir)", where="summary")
    yield from _each("merge merge_all", _NOTHING + "each summary is written as it is called", where="summary")
    yield from _each(
        "summary.* Summary SummaryMetadata HistogramProto", "tf.summary.scalar, or tf.summary.write"
    )
    yield from _each(
        "Event LogMessage SessionLog train.summary_iterator", "tensorboard's EventAccumulator, to read a log"
    )


def _operations() -> Iterator[Name]:
    yield from _each(
        """to_float=float32 to_double=float64 to_int32=int32 to_int64=int64 to_bfloat16=bfloat16
        to_complex64=complex64 to_complex128=complex128""",
        "tf.cast(x, tf.{})",
    )
    yield from _each("div", "x / y for floats, x // y for integers", "div")
    yield from _each(
        "arg_max=argmax arg_min=argmin",
        "tf.{}(input, axis)",
    )
    yield from _each(
        """floor_div=math.floordiv py_func=numpy_function quantize_v2=quantization.quantize
        verify_tensor_all_finite=debugging.assert_all_finite load_file_system_library=load_library
        add_check_numerics_ops=debugging.enable_check_numerics linalg.transpose=linalg.matrix_transpose
        batch_to_space_nd=batch_to_space manip.batch_to_space_nd=batch_to_space
        convert_to_tensor_or_indexed_slices=convert_to_tensor
        convert_to_tensor_or_sparse_tensor=convert_to_tensor sparse_matmul=matmul
        nn.depthwise_conv2d_native=nn.depthwise_conv2d nn.conv2d_backprop_input=nn.conv2d_transpose
        nn.conv2d_backprop_filter=raw_ops.Conv2DBackpropFilter
        nn.conv3d_backprop_filter=raw_ops.Conv3DBackpropFilterV2
        nn.conv3d_backprop_filter_v2=raw_ops.Conv3DBackpropFilterV2
        nn.quantized_avg_pool=raw_ops.QuantizedAvgPool nn.quantized_conv2d=raw_ops.QuantizedConv2D
        nn.quantized_max_pool=raw_ops.QuantizedMaxPool nn.quantized_relu_x=raw_ops.QuantizedReluX""",
        "tf.{}",
    )
    yield from _each("batch_gather", "tf.gather(params, indices, batch_dims=-1)")
    yield from _each("setdiff1d", "tf.raw_ops.ListDiff(x=x, y=y)")
    yield from _each("clip_by_average_norm", "tf.clip_by_norm(t, clip_norm * tf.cast(tf.size(t), t.dtype))")
    yield from _each("string_split", "tf.strings.split(source, sep).to_sparse()", "unknown")
    yield from _each("sparse_to_dense", "tf.sparse.to_dense(tf.SparseTensor(indices, values, dense_shape))")
    yield from _each("sparse_merge sparse.merge", "tf.SparseTensor, built from the ids and the values")
    for kind in ("max", "sum"):
        yield from _each(
            f"sparse_reduce_{kind}_sparse sparse.reduce_{kind}_sparse",
            f"tf.sparse.reduce_{kind}(sp_input, axis, output_is_sparse=True)",
        )
    yield from _each("Dimension dimension_value dimension_at_index", "shape[i], which is an int or None")
    yield from _each("extract_image_patches image.extract_image_patches", "tf.image.extract_patches")
    yield from _each("image.resize", "tf.image.resize", "resize")
    yield from _each("image.resize_image_with_pad", "tf.image.resize_with_pad", "resize")
    yield from _each(
        "resize_area=area resize_bicubic=bicubic resize_bilinear=bilinear resize_nearest_neighbor=nearest",
        'tf.image.resize(images, size, method="{}")',
        "resize",
        "image",
    )
    yield from _each("distributions.*", "the tensorflow_probability package", "unknown")
    yield from _each("lite.*", "tf.lite.TFLiteConverter.from_saved_model", "unknown")
    yield from _each("errors.*", "the classes of tf.errors, and their error_code")
    yield from _each("test.*", "tf.test.TestCase, and tf.test.compute_gradient(f, x)")
    yield from _each("raw_ops.* user_ops.*", _NOTHING + "the op is gone", "unknown")
    yield from _each("python.*", "the public name of the same thing; this module is private", "unknown")
    yield from _each(
        "contrib.* examples.* models.*", "code of your own, or tf.keras; the package is gone", "unknown"
    )


FORMS = [
    *_graphs_and_sessions(),
    *_variables(),
    *_randomness(),
    *_training(),
    *_losses(),
    *_layers(),
    *_input_and_output(),
    *_operations(),
]
