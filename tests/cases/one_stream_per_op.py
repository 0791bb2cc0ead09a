"""A random op keeps one stream, whichever fetches it is run with; a new Session restarts it."""

import tensorflow as tf

tf.set_random_seed(3)
noise = tf.random_uniform([], -1.0, 1.0)
doubled = 2 * noise
for _ in range(2):
    with tf.Session() as sess:
        for _ in range(3):
            print("%.5f %.5f %.5f" % (sess.run(noise), sess.run(doubled), sess.run([noise, doubled])[0]))
