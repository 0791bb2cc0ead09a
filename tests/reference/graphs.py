"""Graphs built the way that courses build them, and what decides their random draws.

Runs on real TensorFlow 1.15 too: `scripts/record-reference` keeps what it builds there.
"""

import random

import numpy as np
import tensorflow as tf

# Each takes `x`, of the shape (rows, 6), and gives one of that shape.
LAYERS = """
x + var(6)
x - var(6)
var(6) - x
x * var(6)
x * var()
x * x
x / var(6)
x / 2.0
2.0 * x + 1.0
x + var(1, 6)
x + tf.identity(x)
x ** 2
tf.pow(x, var())
tf.div(x, var(6))
-x
tf.square(x)
tf.sqrt(x)
tf.rsqrt(x)
tf.exp(x)
tf.log(x)
tf.abs(x)
tf.sin(x)
tf.maximum(x, 0.2 * x)
tf.minimum(x, 1.0)
tf.clip_by_value(x, 1e-10, 1.0)
tf.squared_difference(x, var(6))
tf.where(x > 0, x, -x)
tf.add_n([x, x])
tf.cast(tf.cast(x, tf.float64), tf.float32)
tf.matmul(x, var(6, 6))
tf.matmul(x, var(6, 6), transpose_b=True)
tf.matmul(x[None], var(1, 6, 6))[0]
tf.tensordot(x, var(6, 6), 1)
tf.nn.xw_plus_b(x, var(6, 6), var(6))
tf.nn.bias_add(x, var(6))
tf.nn.relu(x)
tf.nn.relu6(x)
tf.nn.elu(x)
tf.nn.selu(x)
tf.nn.leaky_relu(x)
tf.nn.softplus(x)
tf.nn.sigmoid(x)
tf.nn.tanh(x)
tf.nn.softmax(x)
tf.nn.log_softmax(x)
tf.nn.l2_normalize(x, 1)
tf.nn.dropout(x, 0.5)
tf.nn.dropout(x, 1.0)
tf.nn.dropout(x, rate=0.2)
tf.nn.dropout(x, tf.placeholder(tf.float32))
tf.nn.dropout(x, rate=tf.placeholder(tf.float32, []))
tf.nn.dropout(x, 0.5, noise_shape=[1, 6])
tf.nn.batch_normalization(x, *tf.nn.moments(x, [0]), var(6), var(6), 1e-3)
x - tf.reduce_mean(x)
x - tf.reduce_mean(x, 0)
x / tf.reduce_sum(x, 1, keepdims=True)
x - tf.reduce_max(x, 1, keepdims=True)
x * tf.reduce_sum(x)
tf.reshape(x, [-1, 6])
tf.transpose(tf.transpose(x))
tf.squeeze(tf.expand_dims(x, 1), [1])
tf.concat([x[:, :3], x[:, 3:]], 1)
tf.concat(tf.split(x, 2, 1), 1)
tf.stack(tf.unstack(x, axis=1), 1)
tf.slice(tf.tile(x, [1, 2]), [0, 0], [-1, 6])
tf.pad(x[:, :4], [[0, 0], [1, 1]])
x + tf.nn.embedding_lookup(var(9, 6), ids(x))
x + tf.gather(var(9, 6), ids(x))
x + tf.one_hot(ids(x), 6)
x + tf.zeros_like(x) + tf.ones_like(x)
x + tf.zeros([6]) + tf.ones([6]) + tf.fill([6], 2.0)
x + tf.random_normal(tf.shape(x))
x + tf.random_uniform([6])
x + tf.random_uniform([6], -1, 1)
x + tf.truncated_normal([6], stddev=0.1)
x + tf.cast(tf.multinomial(x, 6), tf.float32)
x + tf.cast(tf.random_uniform([6], 0, 9, tf.int32), tf.float32)
x + tf.random_shuffle(tf.range(6.0))
x + tf.Variable(tf.random_uniform([6]))
x + tf.Variable(tf.random_normal([6]))
x + tf.Variable(tf.zeros([6])) + tf.Variable(tf.constant(0.1, shape=[6]))
x + tf.reduce_sum(tf.Variable(tf.zeros([999, 6])), 0)
x + tf.Variable(tf.Variable(tf.random_normal([6])).initialized_value())
x + named([6], None)
x + named([6], tf.zeros_initializer())
x + named([6], tf.constant_initializer(0.1))
x + named([6], tf.random_normal_initializer())
x + named([6], tf.random_uniform_initializer())
x + named([6], tf.truncated_normal_initializer())
x + named([6], tf.variance_scaling_initializer())
x + named([6], tf.contrib.layers.xavier_initializer(uniform=False))
x @ named([6, 6], tf.orthogonal_initializer())
x @ named([6, 6], tf.contrib.layers.xavier_initializer())
x @ named([6, 6], tf.contrib.layers.variance_scaling_initializer())
tf.cond(tf.placeholder(tf.bool, []), lambda: x + 1.0, lambda: x)
tf.layers.dense(x, 6)
tf.layers.dense(x, 6, tf.nn.relu, kernel_regularizer=tf.contrib.layers.l2_regularizer(0.1))
tf.layers.dense(x[:, None], 6)[:, 0]
tf.layers.dropout(x, 0.3, training=True)
tf.layers.dropout(x, 0.3, training=False)
tf.layers.dropout(x, 0.3, training=tf.placeholder(tf.bool))
tf.layers.batch_normalization(x, training=True)
tf.layers.batch_normalization(x, training=False)
tf.layers.batch_normalization(x, training=tf.placeholder(tf.bool))
tf.layers.flatten(image(x))
tf.contrib.layers.flatten(image(x))
tf.contrib.layers.fully_connected(x, 6)
tf.contrib.layers.dropout(x, 0.7)
tf.contrib.layers.dropout(x, 0.7, is_training=tf.placeholder(tf.bool))
tf.contrib.layers.batch_norm(x)
tf.contrib.layers.batch_norm(x, scale=True, is_training=tf.placeholder(tf.bool))
tf.contrib.layers.layer_norm(x)
flat(tf.nn.conv2d(image(x), var(2, 2, 1, 1), [1, 1, 1, 1], "SAME"))
flat(tf.nn.conv2d_transpose(image(x), var(2, 2, 1, 1), tf.shape(image(x)), [1, 1, 1, 1]))
flat(tf.nn.max_pool(image(x), [1, 2, 2, 1], [1, 1, 1, 1], "SAME"))
flat(tf.nn.avg_pool(image(x), [1, 2, 2, 1], [1, 1, 1, 1], "SAME"))
flat(tf.nn.lrn(image(x)))
flat(tf.image.resize_images(image(x), [3, 2]))
flat(tf.layers.conv2d(image(x), 1, 2, padding="same"))
flat(tf.layers.conv2d(image(x), 1, 2, padding="same", activation=tf.nn.relu, use_bias=False))
flat(tf.layers.conv2d_transpose(image(x), 1, 2, padding="same"))
flat(tf.layers.conv1d(steps(x), 2, 2, padding="same"))
flat(tf.layers.max_pooling2d(image(x), 2, 1, "same"))
flat(tf.layers.average_pooling2d(image(x), 2, 1, "same"))
flat(tf.layers.batch_normalization(image(x), training=True))
flat(tf.layers.batch_normalization(image(x), training=tf.placeholder(tf.bool)))
flat(tf.layers.batch_normalization(image(x)))
flat(tf.contrib.layers.batch_norm(image(x), is_training=False))
flat(tf.contrib.layers.batch_norm(image(x), updates_collections=None))
flat(tf.contrib.slim.conv2d_transpose(image(x), 1, 2))
flat(tf.layers.conv2d_transpose(image(x), 1, 1))
flat(tf.layers.conv2d(image(x), 1, 2, padding="same", dilation_rate=2))
flat(tf.layers.separable_conv2d(image(x), 1, 2, padding="same"))
flat(tf.layers.max_pooling1d(steps(x), 2, 1, "same"))
flat(tf.nn.conv1d(steps(x), var(2, 2, 2), 1, "SAME"))
flat(tf.nn.softmax(steps(x)))
flat(tf.einsum("ijk,kl->ijl", steps(x), var(2, 2)))
flat(tf.map_fn(tf.tanh, steps(x)))
flat(tf.concat(tf.nn.bidirectional_dynamic_rnn(cells.GRUCell(1), cells.GRUCell(1), steps(x), dtype=tf.float32, scope=fresh())[0], 2))
flat(tf.keras.layers.BatchNormalization()(image(x), training=True))
flat(tf.keras.layers.MaxPooling2D(2, 1, "same")(image(x)))
tf.keras.layers.Flatten()(image(x))
flat(tf.contrib.slim.conv2d(image(x), 1, 2))
flat(tf.contrib.slim.max_pool2d(image(x), 2, 1, "SAME"))
flat(dynamic(cells.BasicRNNCell(2), x))
flat(dynamic(cells.BasicLSTMCell(2), x))
flat(dynamic(cells.LSTMCell(2), x))
flat(dynamic(cells.GRUCell(2), x))
flat(dynamic(cells.LSTMCell(2), x, sequence_length=ids(x)))
flat(dynamic(cells.MultiRNNCell([cells.BasicLSTMCell(2), cells.BasicLSTMCell(2)]), x))
flat(dynamic(cells.DropoutWrapper(cells.BasicLSTMCell(2), output_keep_prob=0.5), x))
flat(dynamic(cells.DropoutWrapper(cells.GRUCell(2), tf.placeholder(tf.float32)), x))
static(cells.BasicRNNCell(2), x)
static(cells.BasicLSTMCell(2), x)
static(cells.GRUCell(2), x)
static(tf.contrib.rnn.OutputProjectionWrapper(cells.GRUCell(3), 2), x)
tf.keras.layers.Dense(6)(x)
tf.keras.layers.Dropout(0.5)(x, training=True)
flat(tf.keras.layers.Conv2D(1, 2, padding="same")(image(x)))
""".strip().splitlines()

# Each takes `x` and gives one number.
LOSSES = """
tf.reduce_sum(x)
tf.reduce_mean(tf.square(x - like(x)))
tf.reduce_sum(tf.pow(x - like(x), 2)) / 34
tf.reduce_mean(-tf.reduce_sum(like(x) * tf.log(x), axis=1))
-tf.reduce_mean(like(x) * tf.log(x) + (1 - like(x)) * tf.log(1 - x))
tf.nn.l2_loss(x)
tf.reduce_mean(tf.nn.softmax_cross_entropy_with_logits(logits=x, labels=like(x)))
tf.reduce_mean(tf.nn.softmax_cross_entropy_with_logits_v2(logits=x, labels=like(x)))
tf.reduce_mean(tf.nn.sparse_softmax_cross_entropy_with_logits(logits=x, labels=ids(x)))
tf.reduce_mean(tf.nn.sigmoid_cross_entropy_with_logits(logits=x, labels=like(x)))
tf.reduce_mean(tf.nn.nce_loss(var(9, 6), var(9), ids(x)[:, None], x, 3, 9))
tf.reduce_mean(tf.nn.sampled_softmax_loss(var(9, 6), var(9), ids(x)[:, None], x, 3, 9))
tf.reduce_mean(tf.nn.softmax_cross_entropy_with_logits(logits=steps(x), labels=like(steps(x))))
tf.reduce_sum(tf.contrib.legacy_seq2seq.sequence_loss_by_example([x], [ids(x)], [like(x)[:, 0]]))
tf.losses.mean_squared_error(like(x), x)
tf.losses.softmax_cross_entropy(like(x), x)
tf.losses.sparse_softmax_cross_entropy(ids(x), x)
tf.losses.sigmoid_cross_entropy(like(x), x)
tf.losses.huber_loss(like(x), x)
tf.contrib.seq2seq.sequence_loss(x[:, None], ids(x)[:, None], like(x)[:, :1])
""".strip().splitlines()

# Each takes the loss `x`.
ENDINGS = """
tf.gradients(x, tf.trainable_variables())
tf.train.GradientDescentOptimizer(0.1).minimize(x)
tf.train.GradientDescentOptimizer(0.1).minimize(x, tf.train.get_or_create_global_step())
tf.train.MomentumOptimizer(0.1, 0.9).minimize(x)
tf.train.AdamOptimizer(0.1).minimize(x)
tf.train.RMSPropOptimizer(0.1).minimize(x)
tf.train.AdagradOptimizer(0.1).minimize(x)
tf.train.AdadeltaOptimizer(0.1).minimize(x)
tf.train.exponential_decay(0.1, tf.Variable(0), 100, 0.9, staircase=True)
tf.clip_by_global_norm(tf.gradients(x, tf.trainable_variables()), 5.0)
tf.train.ExponentialMovingAverage(0.9).apply([x])
tf.summary.scalar("loss", x), tf.summary.histogram("all", x), tf.summary.merge_all()
tf.metrics.accuracy(tf.argmax(x[None]), tf.argmax(x[None]))
tf.reduce_mean(tf.cast(tf.equal(tf.argmax(x[None], 0), 1), tf.float32))
tf.global_variables_initializer(), tf.local_variables_initializer()
tf.train.Saver()
tf.data.Dataset.from_tensor_slices([1, 2]).shuffle(2).batch(2).repeat().make_one_shot_iterator().get_next()
take(pairs().repeat().batch(2).prefetch(2).make_initializable_iterator())
take(pairs().shuffle(9).batch(2).repeat(3).make_initializable_iterator())
take(pairs().shuffle(9, seed=1).map(lambda a, b: a * b).take(2).skip(1).make_initializable_iterator())
take(pairs().cache().filter(lambda a, b: a > b).padded_batch(2, ([], [])).make_initializable_iterator())
take(tf.data.Dataset.zip((tf.data.Dataset.range(3), tf.data.TextLineDataset("a"))).make_initializable_iterator())
tf.data.Iterator.from_structure((tf.float32, tf.float32)).make_initializer(pairs().batch(2))
take(tf.data.Iterator.from_string_handle(tf.placeholder(tf.string, []), tf.float32))
tf.train.slice_input_producer([[1, 2]]), tf.train.string_input_producer(["a"]), tf.train.batch([x], 2)
tf.random_gamma([2], 2.0), tf.random_gamma([2], 2.0, 3.0), tf.random_poisson(2.0, [2])
tf.random_crop(tf.ones([4, 4, 3]), [2, 2, 3])
tf.image.random_flip_left_right(tf.ones([4, 4, 3])), tf.image.random_flip_up_down(tf.ones([2, 4, 4, 3]))
tf.image.random_brightness(tf.ones([4, 4, 3]), 0.1), tf.image.random_contrast(tf.ones([4, 4, 3]), 0.1, 2)
tf.image.per_image_standardization(tf.ones([4, 4, 3]))
tf.distributions.Normal(x, 1.0).sample(2), tf.distributions.Normal(x, 1.0).log_prob(x)
tf.train.shuffle_batch([x], 2, 10, 2)
""".strip().splitlines()

# Each takes `x` and gives a tensor of any shape, so they are not chained into networks.
OTHERS = """
flat(tf.nn.dynamic_rnn(cells.BasicRNNCell(2), tf.placeholder_with_default(steps(x), [None, None, 2]), dtype=tf.float32)[0])
flat(tf.nn.dynamic_rnn(cells.DropoutWrapper(cells.BasicLSTMCell(2), 0.5, 0.5), tf.placeholder_with_default(steps(x), [None, None, 2]), dtype=tf.float32)[0])
flat(tf.nn.dynamic_rnn(cells.GRUCell(2), tf.placeholder_with_default(steps(x), [None, None, 2]), ids(x), dtype=tf.float32)[0])
flat(tf.nn.dynamic_rnn(cells.GRUCell(2), steps(x), initial_state=x[:, :2])[0])
flat(dynamic(cells.GRUCell(2), x, time_major=True))
flat(dynamic(cells.LSTMCell(3, True, 1.0, num_proj=2), x))
flat(dynamic(cells.BasicLSTMCell(2, state_is_tuple=False), x))
flat(dynamic(cells.ResidualWrapper(cells.GRUCell(2)), x))
flat(dynamic(cells.DropoutWrapper(cells.GRUCell(2), 0.5, 0.5, 0.5, True, 2, tf.float32), x))
flat(dynamic(tf.contrib.rnn.LayerNormBasicLSTMCell(2), x))
tf.concat(tf.nn.static_bidirectional_rnn(cells.BasicLSTMCell(1), cells.BasicLSTMCell(1), tf.split(x, 3, 1), dtype=tf.float32)[0], 1)
tf.concat(tf.nn.static_rnn(cells.GRUCell(2), tf.split(x, 3, 1), dtype=tf.float32, sequence_length=ids(x))[0], 1)
tf.concat(tf.contrib.legacy_seq2seq.rnn_decoder(tf.split(x, 3, 1), x[:, :2], cells.GRUCell(2))[0], 1)
x + cells.BasicLSTMCell(6).zero_state(tf.shape(x)[0], tf.float32).h
tf.layers.dense(tf.placeholder_with_default(steps(x), [None, None, 2]), 2)
tf.scan(lambda a, b: a + b, x)
tf.foldl(lambda a, b: a + b, x)
tf.while_loop(lambda i, y: i < 3, lambda i, y: (i + 1, y * 2), (0, x))[1]
tf.case([(tf.placeholder(tf.bool, []), lambda: x + 1.0)], lambda: x)
tf.cos(x)
tf.tan(x)
tf.atan(x)
tf.log1p(x)
tf.expm1(x)
tf.reciprocal(x)
tf.sign(x) * x
tf.floor(x) + x
tf.round(x) + x
tf.erf(x)
tf.lgamma(x)
x // 2.0 + x
tf.log_sigmoid(x)
tf.nn.softsign(x)
tf.nn.crelu(x)
tf.div_no_nan(x, var(6))
tf.scalar_mul(2.0, x)
tf.cumsum(x, 1)
tf.reduce_min(x, 1)
x * tf.reduce_mean(var(6, 2)) + tf.reduce_max(var(6)) + tf.reduce_sum(var())
x * tf.reduce_sum(tf.get_variable("r", [6], use_resource=True))
x * tf.reduce_mean([tf.reduce_sum(x), tf.nn.l2_loss(x)]) + tf.reduce_sum(np.ones(3, "f"))
tf.reduce_logsumexp(x, 1)
tf.math.reduce_std(x, 1)
tf.math.reduce_variance(x)
tf.norm(x)
tf.norm(x, 1, 1)
tf.norm(x, 2, 1, keepdims=True)
tf.clip_by_norm(x, 1.0)
tf.clip_by_value(x, var(6), 1.0)
tf.nn.moments(image(x), [0, 1, 2])[1]
tf.nn.top_k(x, 2)[0]
tf.sort(x)
tf.nn.softmax(x, 0)
tf.nn.softmax(steps(x), 1)
tf.boolean_mask(x, ids(x) > 0)
tf.gather(x, ids(x))
tf.gather_nd(x, [[0, 1]])
tf.scatter_nd(ids(x)[:, None], x, [9, 6])
tf.dynamic_partition(x, ids(x), 2)[0]
tf.segment_sum(x, ids(x))
tf.segment_mean(x, ids(x))
tf.reverse(x, [1])
tf.reverse_sequence(x, ids(x), 1)
tf.roll(x, 1, 1)
tf.tile(x, [2, 1])
tf.pad(x, [[0, 0], [1, 1]], "REFLECT")
tf.split(x, [2, 4], 1)[0]
tf.concat([x, like(x)], 0)
tf.concat([x, x, x], -1)
tf.stack([x, x])
x[:, -1]
x[0]
x[tf.shape(x)[0] - 1]
x[..., None]
tf.strided_slice(x, [0, 0], [2, 4], [1, 2])
tf.transpose(steps(x), [1, 0, 2])
tf.matrix_transpose(x)
tf.stop_gradient(x) + x
tf.where(ids(x) > 0, x, tf.zeros_like(x))
x * tf.sequence_mask(ids(x), 6, tf.float32)
x * tf.to_float(x > 0)
x @ tf.eye(6)
x @ tf.diag(var(6))
x + tf.linspace(0.0, 1.0, 6)
x + tf.to_float(tf.range(6))
x + tf.to_float(tf.size(x)) + tf.to_float(tf.rank(x))
x + tf.to_float(tf.count_nonzero(x))
x + tf.zeros(tf.shape(x)) + tf.ones([tf.shape(x)[0], 6])
x + tf.meshgrid(var(6), var(1))[0]
tf.trace(tf.matmul(x, x, transpose_a=True))
tf.diag_part(tf.matmul(x, x, transpose_a=True))
tf.matrix_inverse(tf.matmul(x, x, transpose_a=True))
tf.cholesky(tf.matmul(x, x, transpose_a=True))
tf.matrix_solve(var(6, 6), tf.transpose(x))
tf.matrix_band_part(x, -1, 0)
tf.matmul(steps(x), steps(x), transpose_b=True)
tf.matmul(steps(x), var(2, 2))
tf.tensordot(steps(x), var(2), 1)
tf.tensordot(steps(x), var(2, 2), [[2], [0]])
tf.einsum("bij,bkj->bik", steps(x), steps(x))
tf.nn.embedding_lookup(var(9, 6), ids(x), max_norm=1.0) + x
tf.nn.embedding_lookup(var(9, 2), tf.placeholder(tf.int32, [None, None]))
tf.contrib.layers.embed_sequence(ids(x)[:, None], 9, 6)[:, 0] + x
tf.nn.relu_layer(x, var(6, 6), var(6))
tf.nn.bias_add(image(x), var(1))
tf.nn.depthwise_conv2d(image(x), var(2, 2, 1, 1), [1, 1, 1, 1], "SAME")
tf.nn.atrous_conv2d(image(x), var(2, 2, 1, 1), 2, "SAME")
tf.nn.convolution(image(x), var(2, 2, 1, 1), "SAME")
tf.nn.conv2d_transpose(image(x), var(2, 2, 1, 1), [4, 6, 4, 1], [1, 2, 2, 1])
tf.nn.conv3d(image(x)[:, None], var(1, 2, 2, 1, 1), [1] * 5, "SAME")
tf.nn.pool(image(x), [2, 2], "MAX", "SAME")
tf.nn.fused_batch_norm(image(x), var(1), var(1))[0]
tf.layers.conv3d(image(x)[:, None], 1, 1)
tf.layers.conv2d(image(x), 2, 2, 2)
tf.layers.conv2d_transpose(image(x), 1, 2, 2, "same")
tf.layers.conv2d_transpose(image(x), 1, 3, 2, use_bias=False)
tf.layers.average_pooling1d(steps(x), 2, 1)
tf.layers.batch_normalization(steps(x), training=True)
tf.layers.batch_normalization(x, scale=False, training=True)
tf.layers.dense(x, 6, kernel_initializer=tf.keras.initializers.he_normal())
tf.image.resize_nearest_neighbor(image(x), [6, 4])
tf.image.resize_images(image(x), [6, 4])
tf.image.resize_images(image(x), [6, 4], 1)
tf.image.total_variation(image(x))
tf.depth_to_space(tf.tile(image(x), [1, 1, 1, 4]), 2)
tf.contrib.layers.conv2d(image(x), 1, 2, normalizer_fn=tf.contrib.layers.batch_norm)
tf.contrib.layers.instance_norm(image(x))
tf.contrib.layers.avg_pool2d(image(x), 2)
tf.contrib.layers.maxout(x, 3)
tf.contrib.layers.fully_connected(steps(x), 2)
tf.keras.layers.Embedding(9, 6)(ids(x)) + x
tf.keras.layers.Dense(6, "softmax")(x)
tf.keras.layers.Dense(6, "relu")(x)
tf.keras.layers.Dropout(0.5)(x)
tf.keras.layers.BatchNormalization()(x)
tf.keras.layers.Conv1D(2, 2)(steps(x))
tf.keras.layers.UpSampling2D()(image(x))
tf.keras.layers.GlobalAveragePooling2D()(image(x))
tf.keras.layers.Reshape([3, 2])(x)
tf.keras.layers.LeakyReLU()(x)
tf.distributions.Categorical(x).log_prob(ids(x))
tf.distributions.Normal(x, 1.0).entropy() + x
tf.distributions.Normal(x, var(6)).prob(like(x))
tf.distributions.Bernoulli(x).log_prob(like(x))
tf.check_numerics(x, "x")
tf.Print(x, [x])
x + tf.assign(var(6), x[0]) + tf.assign_add(var(6), x[0])
x + tf.get_variable("r", [6], use_resource=True)
x + named([6], tf.glorot_normal_initializer())
x + named([6], tf.uniform_unit_scaling_initializer())
x + named([6], tf.ones_initializer())
tf.reduce_mean(tf.nn.sparse_softmax_cross_entropy_with_logits(logits=steps(x), labels=tf.placeholder(tf.int32, [None, None])))
tf.reduce_mean(tf.nn.weighted_cross_entropy_with_logits(like(x), x, 2.0))
tf.losses.absolute_difference(like(x), x)
tf.losses.log_loss(like(x), x)
tf.losses.hinge_loss(like(x), x)
tf.losses.cosine_distance(like(x), x, 1)
tf.losses.mean_squared_error(like(x), x, like(x))
tf.losses.softmax_cross_entropy(like(x), x, label_smoothing=0.1)
tf.losses.add_loss(tf.reduce_sum(x)) or tf.losses.get_total_loss()
tf.contrib.layers.apply_regularization(tf.contrib.layers.l1_regularizer(0.1), [x])
tf.contrib.layers.l1_l2_regularizer()(x)
tf.contrib.legacy_seq2seq.sequence_loss([x], [ids(x)], [like(x)[:, 0]])
tf.reduce_mean(tf.keras.losses.categorical_crossentropy(like(x), tf.nn.softmax(x)))
tf.reduce_mean(tf.keras.losses.binary_crossentropy(like(x), x))
tf.reduce_mean(tf.keras.losses.mse(like(x), x))
tf.reduce_mean(tf.reduce_sum(tf.square(x - like(x)), reduction_indices=[1]))
tf.reduce_mean(x, [0, 1])
tf.reduce_max(x)
tf.sqrt(tf.reduce_mean(tf.squared_difference(x, like(x))))
""".strip().splitlines()

# Each takes a loss `x` that has sparse gradients too.
SPARSE_ENDINGS = """
tf.train.GradientDescentOptimizer(0.1).minimize(x)
tf.train.AdamOptimizer(0.1).minimize(x)
tf.train.AdagradOptimizer(0.1).minimize(x)
tf.train.RMSPropOptimizer(0.1, centered=True).minimize(x)
tf.train.MomentumOptimizer(0.1, 0.9, use_nesterov=True).minimize(x)
tf.train.ProximalAdagradOptimizer(0.1).minimize(x)
tf.train.AdamOptimizer().apply_gradients([(tf.clip_by_value(g, -1, 1), v) for g, v in tf.train.AdamOptimizer().compute_gradients(x)])
tf.train.AdamOptimizer().apply_gradients([(tf.clip_by_norm(g, 1), v) for g, v in tf.train.AdamOptimizer().compute_gradients(x)])
tf.clip_by_global_norm(tf.gradients(x, tf.trainable_variables()), 5.0)
tf.contrib.layers.optimize_loss(x, tf.train.get_or_create_global_step(), 0.1, "Adam")
tf.contrib.slim.learning.create_train_op(x, tf.train.AdamOptimizer())
tf.gradients(tf.nn.l2_loss(tf.gradients(x, tf.trainable_variables()[0])[0]), tf.trainable_variables())
tf.train.piecewise_constant(tf.Variable(0), [1, 2], [0.1, 0.2, 0.3])
tf.train.inverse_time_decay(0.1, tf.Variable(0), 100, 0.5)
tf.train.natural_exp_decay(0.1, tf.Variable(0), 100, 0.5)
tf.train.cosine_decay(0.1, tf.Variable(0), 100)
tf.nn.in_top_k(tf.ones([4, 6]), [0, 1, 2, 3], 1)
tf.nn.zero_fraction(x)
tf.metrics.mean(x), tf.metrics.mean_squared_error(x, x)
tf.metrics.precision([1], [1]), tf.metrics.recall([1], [1])
tf.summary.image("i", tf.ones([1, 2, 2, 1]))
tf.assert_equal(x, 1.0), tf.Assert(x > 0, [x])
tf.group(*[v.assign(v * 2) for v in tf.trainable_variables()])
tf.scatter_update(var(9, 6), [1], tf.ones([1, 6]))
tf.py_func(abs, [x], tf.float32)
tf.sparse_to_dense([[0, 1]], [2, 2], 1.0)
tf.report_uninitialized_variables()
tf.FIFOQueue(9, tf.float32, []).enqueue(x), tf.RandomShuffleQueue(9, 1, tf.float32, []).dequeue_many(2)
tf.decode_csv(tf.TextLineReader().read(tf.train.string_input_producer(["a"]))[1], [[0.0], [0.0]])
tf.parse_single_example(tf.placeholder(tf.string, []), {"a": tf.FixedLenFeature([], tf.int64)})
tf.parse_example(tf.placeholder(tf.string, [None]), {"a": tf.FixedLenFeature([], tf.int64)})
tf.image.convert_image_dtype(tf.image.decode_jpeg(tf.read_file("a"), 3), tf.float32)
tf.parse_example(["a"], {"a": tf.FixedLenFeature([2], tf.float32, [0, 0]), "b": tf.VarLenFeature(tf.string)})
tf.image.resize_image_with_crop_or_pad(tf.ones([4, 4, 3]), 2, 2)
tf.zeros([2, 3, tf.size(x), tf.size(x), 4]), tf.ones([tf.size(x)]), tf.ones((tf.constant(2), 3))
tf.eye(3, 2), tf.eye(tf.size(x)), tf.eye(2, batch_shape=[2]), tf.linspace(x, 1, 3), tf.lin_space(-1.0, 1, num=3)
tf.image.rgb_to_grayscale(tf.ones([4, 4, 3]))
tf.image.random_hue(tf.ones([4, 4, 3]), 0.1), tf.image.random_saturation(tf.ones([4, 4, 3]), 0.1, 2)
tf.train.range_input_producer(9, shuffle=False).dequeue()
take(pairs().batch(2).make_initializable_iterator())
take(tf.data.Dataset.from_generator(list, tf.float32).batch(2).make_initializable_iterator())
take(tf.data.TFRecordDataset("a").map(lambda a: a, 2).make_initializable_iterator())
tf.feature_column.input_layer({"a": x[None]}, [tf.feature_column.numeric_column("a")])
tf.distributions.Categorical([1.0, 2.0]).sample(2), tf.distributions.Bernoulli(x).sample()
tf.random.categorical(tf.ones([1, 3]), 1)
""".strip().splitlines()

SHAPES = ["[None, 6]", "[4, 6]"]


def programs():
    """Each builder alone, with its gradient; then random networks of them."""
    for shape in SHAPES:
        for layer in LAYERS + OTHERS:
            yield [shape, layer, "tf.nn.l2_loss(x)", ENDINGS[0]]
        for loss in LOSSES:
            yield [shape, loss, ENDINGS[0]]
    for ending in ENDINGS:
        yield [SHAPES[0], "tf.nn.l2_loss(x)", ending]
    for ending in SPARSE_ENDINGS:
        yield [SHAPES[0], "x + tf.nn.embedding_lookup(var(9, 6), ids(x))", "tf.nn.l2_loss(x)", ending]
    for layer in (
        "x + 1.0",
        "x * var()",
        "tf.reduce_mean(x)",
        "tf.reduce_sum(x, 0)",
        "tf.nn.dropout(x, 0.5)",
    ):
        yield ["None", layer, "tf.reduce_mean(tf.square(x - like(x)))", ENDINGS[1]]
    choose = random.Random(0).choice  # the draws differ between Pythons, so the record keeps each program
    for _ in range(120):
        yield [choose(SHAPES), *(choose(LAYERS) for _ in range(3)), choose(LOSSES), choose(ENDINGS[:8])]


def _helpers(rows):
    def rnn_scope():
        return tf.variable_scope(None, "net")

    def dynamic(cell, x, **options):
        with rnn_scope():
            return tf.nn.dynamic_rnn(cell, steps(x), dtype=tf.float32, **options)[0]

    def static(cell, x):
        with rnn_scope():
            return tf.concat(tf.nn.static_rnn(cell, tf.split(x, 3, 1), dtype=tf.float32)[0], 1)

    def named(shape, initializer):
        return tf.get_variable("w%d" % len(tf.global_variables()), shape, initializer=initializer)

    def pairs():
        return tf.data.Dataset.from_tensor_slices((tf.ones([4]), tf.placeholder(tf.float32, [None])))

    def steps(x):
        return tf.reshape(x, [-1, 3, 2])

    return dict(
        locals(),
        np=np,
        tf=tf,
        cells=tf.nn.rnn_cell,
        var=lambda *shape: tf.Variable(np.ones(shape, np.float32)),
        like=lambda x: tf.placeholder(tf.float32, x.shape),
        fresh=lambda: "scope%d" % len(tf.global_variables()),
        take=lambda iterator: iterator.get_next(),
        ids=lambda x: tf.placeholder(tf.int32, [rows]),
        image=lambda x: tf.reshape(x, [-1, 3, 2, 1]),
        flat=lambda x: tf.reshape(x, [-1, 6]),
    )


def build(program):
    """The seed that a random op would get after each line, the seeds of those built, and the variables."""
    shape, *lines = program
    with tf.Graph().as_default() as graph:
        tf.set_random_seed(1)
        scope = _helpers(eval(shape) and eval(shape)[0])
        scope["x"] = tf.nn.tanh(tf.placeholder(tf.float32, eval(shape)) + tf.Variable(0.0))
        counts = []
        for line in lines:
            scope["x"] = eval(line, scope)
            counts.append(tf.get_seed(None)[1])
        seeds = [op.get_attr("seed2") for op in graph.get_operations() if "seed2" in op.node_def.attr]
        return {"counts": counts, "seeds": seeds, "variables": [v.op.name for v in tf.global_variables()]}
