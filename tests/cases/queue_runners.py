"""Blocking ops, background threads and time-outs."""

import tensorflow as tf

item = tf.train.range_input_producer(6, num_epochs=2, shuffle=False).dequeue()
batch = tf.train.batch([item], batch_size=4)
starved = tf.FIFOQueue(1, tf.int32).dequeue()
with tf.Session() as sess:
    sess.run(tf.local_variables_initializer())
    coordinator = tf.train.Coordinator()
    threads = tf.train.start_queue_runners(sess, coordinator)
    try:
        while True:
            print(sess.run(batch))
    except tf.errors.OutOfRangeError:
        print("exhausted")
    coordinator.request_stop()
    coordinator.join(threads)
    try:
        sess.run(starved, options=tf.RunOptions(timeout_in_ms=100))
    except tf.errors.DeadlineExceededError:
        print("timed out")
