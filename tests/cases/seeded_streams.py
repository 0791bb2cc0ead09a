"""Each kind of random op, over several runs or epochs."""

import numpy as np
import tensorflow as tf

tf.set_random_seed(4)
numbers = tf.data.Dataset.range(5)
candidates = tf.nn.log_uniform_candidate_sampler([[1]], 1, 4, True, 50)
draws = {
    "shuffle": tf.random_shuffle(tf.range(6)),
    "truncated": tf.truncated_normal([3]),
    "integers": tf.random_uniform([4], 0, 99, tf.int32),
    "doubles": tf.random_normal([2], dtype=tf.float64),
    "multinomial": tf.multinomial(tf.zeros([1, 9]), 5),
    "gamma": tf.random_gamma([2], 2.0),
    "dropout": tf.nn.dropout(tf.ones([6]), 0.5),
    "candidates": candidates.sampled_candidates,
    "crop": tf.random_crop(tf.range(20), [2]),
    "flip": tf.image.random_flip_left_right(tf.reshape(tf.range(2), [1, 2, 1])),
    "shuffle, batch": numbers.shuffle(5).batch(5).repeat().make_one_shot_iterator().get_next(),
    "repeat, shuffle": numbers.repeat().shuffle(3, seed=1).batch(5).make_one_shot_iterator().get_next(),
}
iterator = numbers.shuffle(5).batch(5).repeat(2).make_initializable_iterator()
batch = iterator.get_next()
with tf.Session() as sess:
    for label, draw in draws.items():
        print(label, [np.round(sess.run(draw).astype(float), 4).ravel().tolist() for _ in range(3)])
    for _ in range(2):
        sess.run(iterator.initializer)
        print("initialised", sess.run(batch), sess.run(batch))
