"""The old side of each claim in docs/porting.md. numbers_in_tf1.out is what real TensorFlow 1.15 prints."""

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


def run(fetch, *before):
    with tf.Session() as sess:
        sess.run(tf.global_variables_initializer())
        for op in before:
            sess.run(op)
        return sess.run(fetch)


def seeded():
    tf.set_random_seed(1)
    return run(tf.random_normal([3]))


def spread(initializer):
    values = run(tf.get_variable("many", MANY, initializer=initializer))
    return [values.mean(), values.std()]


def trained(make, scale=1.0, rates=(0.1,) * 4):
    w, rate = tf.Variable(START), tf.placeholder(tf.float32, [])
    step = make(rate).minimize(scale * tf.reduce_sum(w * w))
    with tf.Session() as sess:
        sess.run(tf.global_variables_initializer())
        for value in rates:
            sess.run(step, {rate: value})
        return sess.run(w)


def moving(layer, inputs, updates):
    layer(tf.constant(inputs))
    averages = [v for v in tf.global_variables() if "moving" in v.name]
    return run(averages, tf.get_collection(tf.GraphKeys.UPDATE_OPS) if updates else [])


def batch_norm(inputs):
    return tf.layers.batch_normalization(inputs, training=True)


def lstm():
    cell = tf.nn.rnn_cell.BasicLSTMCell(2)
    _, state = tf.nn.dynamic_rnn(cell, tf.constant(SEQUENCES), dtype=tf.float32)
    return run(state, *map(tf.assign, cell.weights, [LSTM_KERNEL, LSTM_BIAS]))


def gru_bias():
    cell = tf.nn.rnn_cell.GRUCell(2)
    tf.nn.dynamic_rnn(cell, tf.constant(SEQUENCES), dtype=tf.float32)
    return run(cell.weights[1])


def gradient_into_labels():
    labels = tf.Variable(ONE_HOT)
    loss = tf.nn.softmax_cross_entropy_with_logits(labels=labels, logits=ROWS)
    return run(tf.gradients(loss, labels, unconnected_gradients="zero")[0])


def total():
    value, result = run(tf.constant(0.1)), 0
    for _ in range(100000):
        result += value
    return result


ONES = tf.ones_initializer()
CASES = {
    "seed": seeded,
    "stddev": lambda: spread(tf.random_normal_initializer()),
    "stddev/truncated": lambda: spread(tf.truncated_normal_initializer()),
    "uniform": lambda: spread(tf.random_uniform_initializer()),
    "get_variable": lambda: spread(None),
    "keep_prob": lambda: run(tf.nn.dropout(tf.ones(MANY), 0.8)).max(),
    "l2": lambda: run(tf.contrib.layers.l2_regularizer(0.1)(tf.constant(START))),
    "l2/l2_loss": lambda: run(0.1 * tf.nn.l2_loss(START)),
    "l1_l2": lambda: run(tf.keras.regularizers.l1_l2()(tf.constant(START))),
    "same/sgd": lambda: trained(tf.train.GradientDescentOptimizer),
    "same/momentum": lambda: trained(lambda rate: tf.train.MomentumOptimizer(rate, 0.9)),
    "same/loss": lambda: run(tf.losses.mean_squared_error(TARGETS, ROWS)),
    "same/huber": lambda: run(tf.losses.huber_loss(TARGETS, ROWS)),
    "same/batch_norm": lambda: moving(batch_norm, ROWS, True),
    "same/decay": lambda: run(tf.train.exponential_decay(0.1, 7, 5, 0.5)),
    "same/natural_decay": lambda: run(tf.train.natural_exp_decay(0.1, 7, 5, 0.5)),
    "epsilon": lambda: trained(tf.train.AdamOptimizer, TINY),
    "epsilon/adadelta": lambda: trained(tf.train.AdadeltaOptimizer, rates=[100] * 4),
    "adagrad": lambda: trained(lambda rate: tf.train.AdagradOptimizer(rate, 1e-12), TINY),
    "rmsprop": lambda: trained(tf.train.RMSPropOptimizer),
    "momentum": lambda: trained(lambda rate: tf.train.MomentumOptimizer(rate, 0.9), rates=RATES),
    "batch_norm": lambda: moving(batch_norm, ROWS, False),
    "batch_norm/4-D": lambda: (moving(batch_norm, IMAGES, True)[1] - 0.99) * 100,
    "contrib_batch_norm": lambda: moving(tf.contrib.layers.batch_norm, ROWS, True)[0],
    "batch_norm/contrib": lambda: (
        (moving(lambda x: tf.contrib.layers.batch_norm(x, 0.99), ROWS, True)[1] - 0.99) * 100
    ),
    "contrib_relu": lambda: run(
        tf.contrib.layers.fully_connected(tf.constant(ROWS - 1), 2, weights_initializer=ONES)
    ),
    "weighted_loss": lambda: run(tf.losses.mean_squared_error(TARGETS, ROWS, WEIGHTS)),
    "logits": lambda: run(tf.losses.softmax_cross_entropy(ONE_HOT, ROWS)),
    "logits/sigmoid": lambda: run(tf.losses.sigmoid_cross_entropy(ONE_HOT, ROWS)),
    "labels": gradient_into_labels,
    "lstm": lstm,
    "gru": gru_bias,
    "hard_sigmoid": lambda: run(tf.keras.activations.hard_sigmoid(tf.constant(ROWS))),
    "keras_gates": lambda: run(
        tf.keras.layers.LSTM(2, kernel_initializer="ones", recurrent_initializer="ones")(
            tf.constant(SEQUENCES)
        )
    ),
    "order": lambda: run(tf.nn.sigmoid_cross_entropy_with_logits(logits=ROWS, labels=ONE_HOT)),
    "div": lambda: run(tf.div(7, 2)),
    "where": lambda: run(tf.where(CHOICE, SQUARE, -SQUARE)),
    "resize": lambda: run(tf.image.resize_images(IMAGES[:1], [3, 3])),
    "total": total,
}
for name, compute in CASES.items():
    with tf.Graph().as_default():
        tf.set_random_seed(0)
        print(json.dumps([name, [float(f"{value:.7g}") for value in np.ravel(compute())]]))
