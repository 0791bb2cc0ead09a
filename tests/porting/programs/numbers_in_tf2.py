"""The new side of each claim in docs/porting.md, on stock TF2: the obvious port, and the right one."""

import json

import numpy as np
import tensorflow as tf
from inputs import (
    CHOICE,
    IMAGES,
    LSTM_BIAS,
    LSTM_KERNEL,
    MANY,
    ONE_HOT,
    RATES,
    ROWS,
    SEQUENCES,
    SQUARE,
    START,
    TARGETS,
    TINY,
    WEIGHTS,
)

keras = tf.keras
layers, losses, optimizers, initializers = keras.layers, keras.losses, keras.optimizers, keras.initializers


def seeded():
    tf.random.set_seed(1)
    return tf.random.normal([3])


def start_after(set_seed):
    set_seed(1)
    return initializers.GlorotUniform()([3])


def spread(initializer):
    values = initializer(MANY).numpy()
    return [values.mean(), values.std()]


def trained(optimizer, scale=1.0, rates=(0.1,) * 4, velocity=None):
    w = tf.Variable(START)
    optimizer.build([w])
    for variable in optimizer.variables:
        if velocity and "velocity" in variable.name:
            variable.assign(velocity(variable))
    for optimizer.learning_rate in rates:
        optimizer.apply_gradients([(2 * scale * w, w)])
    return w.numpy()


def moving(inputs, **settings):
    layer = layers.BatchNormalization(**settings)
    layer(inputs, training=True)
    return np.array([layer.moving_mean.numpy(), layer.moving_variance.numpy()])


def lstm(mended):
    kernel, bias = LSTM_KERNEL, LSTM_BIAS
    if mended:
        columns = np.arange(8).reshape(4, 2)[[0, 2, 1, 3]].ravel()
        kernel, bias = kernel[:, columns], bias[columns] + np.repeat([0, 1, 0, 0], 2)
    layer = layers.RNN(layers.LSTMCell(2), return_state=True)
    layer.build(SEQUENCES.shape)
    layer.set_weights([kernel[:3], kernel[3:], bias])
    _, h, c = layer(SEQUENCES)
    return [c, h]


def gru_bias():
    cell = layers.GRUCell(2, reset_after=False)
    cell.build([None, 3])
    return cell.bias.numpy()[:4]


def keras_lstm(**settings):
    return layers.LSTM(2, kernel_initializer="ones", recurrent_initializer="ones", **settings)(SEQUENCES)


def old_hard_sigmoid(x):
    return tf.clip_by_value(x / 5 + 0.5, 0, 1)


def gradient_into_labels(guard):
    labels = tf.Variable(ONE_HOT)
    with tf.GradientTape() as tape:
        loss = tf.nn.softmax_cross_entropy_with_logits(labels=guard(labels), logits=ROWS)
    return tape.gradient(loss, labels, unconnected_gradients="zero")


def total(convert):
    value, result = tf.constant(0.1).numpy(), 0
    for _ in range(100000):
        result += convert(value)
    return result


def both(compute, obvious, right):
    return compute(obvious), compute(right)


def dense(activation):
    return layers.Dense(2, activation, kernel_initializer="ones")(ROWS - 1)


keras.utils.set_random_seed(0)
WEIGHTED = losses.MeanSquaredError()(TARGETS, ROWS, WEIGHTS)
VARIANCE = (moving(IMAGES)[1] - 0.99) * 100
# None stands for an obvious port that is right, or for a right one that does not exist.
CASES = {
    "stddev": both(spread, tf.random_normal_initializer(), initializers.RandomNormal(0, 1)),
    "stddev/truncated": both(spread, initializers.TruncatedNormal(), initializers.TruncatedNormal(0, 1)),
    "uniform": both(spread, tf.random_uniform_initializer(), initializers.RandomUniform(0, 1)),
    "get_variable": both(spread, initializers.Zeros(), initializers.GlorotUniform()),
    "keep_prob": both(lambda rate: np.max(tf.nn.dropout(tf.ones(MANY), rate)), 0.8, 1 - 0.8),
    "l2": both(lambda scale: keras.regularizers.L2(scale)(START), 0.1, 0.1 / 2),
    "l2/l2_loss": (keras.regularizers.L2(0.1)(START), 0.1 * tf.nn.l2_loss(START)),
    "l1_l2": (keras.regularizers.l1_l2()(START), keras.regularizers.L1L2(0.01, 0.01)(START)),
    "same/sgd": (None, trained(optimizers.SGD())),
    "same/momentum": (None, trained(optimizers.SGD(momentum=0.9))),
    "same/loss": (None, losses.MeanSquaredError()(TARGETS, ROWS)),
    "same/huber": (None, losses.Huber()(TARGETS, ROWS)),
    "same/batch_norm": (None, moving(ROWS)),
    "same/decay": (None, optimizers.schedules.ExponentialDecay(0.1, 5, 0.5)(7)),
    "same/natural_decay": (None, optimizers.schedules.ExponentialDecay(0.1, 5, np.exp(-0.5))(7)),
    "epsilon": both(lambda one: trained(one, TINY), optimizers.Adam(), optimizers.Adam(epsilon=1e-8)),
    "epsilon/adadelta": both(
        lambda one: trained(one, rates=[100.0] * 4), optimizers.Adadelta(), optimizers.Adadelta(epsilon=1e-8)
    ),
    "adagrad": both(
        lambda one: trained(one, TINY),
        optimizers.Adagrad(0.1, 1e-12),
        optimizers.Adagrad(0.1, 1e-12, epsilon=0.0),
    ),
    "rmsprop": (
        trained(optimizers.RMSprop()),
        trained(optimizers.RMSprop(epsilon=1e-10), velocity=tf.ones_like),
    ),
    "momentum": (trained(optimizers.SGD(momentum=0.9), rates=RATES), None),
    "batch_norm": (moving(ROWS), None),
    "batch_norm/4-D": (VARIANCE, VARIANCE * IMAGES.size / (IMAGES.size - 1)),
    "contrib_batch_norm": (moving(ROWS)[0], moving(ROWS, momentum=0.999, scale=False)[0]),
    "batch_norm/contrib": both(lambda factor: (moving(ROWS)[1] - 0.99) * 100 * factor, 1, 4 / 3),
    "contrib_relu": both(dense, None, "relu"),
    "weighted_loss": (WEIGHTED, WEIGHTED * WEIGHTS.size / np.count_nonzero(WEIGHTS)),
    "logits": both(lambda flag: losses.CategoricalCrossentropy(flag)(ONE_HOT, ROWS), False, True),
    "logits/sigmoid": both(lambda flag: losses.BinaryCrossentropy(flag)(ONE_HOT, ROWS), False, True),
    "labels": both(gradient_into_labels, tf.identity, tf.stop_gradient),
    "lstm": both(lstm, False, True),
    "gru": (gru_bias(), None),
    "hard_sigmoid": (keras.activations.hard_sigmoid(ROWS), old_hard_sigmoid(ROWS)),
    "keras_gates": (keras_lstm(), keras_lstm(recurrent_activation=old_hard_sigmoid)),
    "order": both(
        lambda pair: tf.nn.sigmoid_cross_entropy_with_logits(*pair), (ROWS, ONE_HOT), (ONE_HOT, ROWS)
    ),
    "div": (tf.constant(7) / 2, tf.constant(7) // 2),
    "where": both(lambda choice: tf.where(choice, SQUARE, -SQUARE), CHOICE, CHOICE[:, None]),
    "resize": (
        tf.image.resize(IMAGES[:1], [3, 3]),
        tf.raw_ops.ResizeBilinear(images=IMAGES[:1], size=[3, 3]),
    ),
    "total": both(total, lambda value: value, float),
    "seed": (seeded(), None),
}
REPEATS = {
    name: bool(np.array_equal(start_after(set_seed), start_after(set_seed)))
    for name, set_seed in {"tf.random": tf.random.set_seed, "keras": keras.utils.set_random_seed}.items()
}
PORTS = {
    name: [port if port is None else np.ravel(port).tolist() for port in pair] for name, pair in CASES.items()
}
print(json.dumps({"ports": PORTS, "keras_repeats": REPEATS}))
