"""Between-graph training of a line: parameter servers hold the variables, and each worker feeds its own rows.

Start one process a task, on one machine or several:

    tf1 run scripts/distributed.py --job ps --task 0
    tf1 run scripts/distributed.py --job worker --task 0
    tf1 run scripts/distributed.py --job worker --task 1

TensorFlow's servers have no authentication, so give them only addresses on a network that you trust.
"""

import numpy as np
import tensorflow as tf

tf.app.flags.DEFINE_list("ps", "localhost:2222", "The parameter servers' addresses.")
tf.app.flags.DEFINE_list("workers", "localhost:2223,localhost:2224", "The workers' addresses.")
tf.app.flags.DEFINE_enum("job", "worker", ["ps", "worker"], "What this process is.")
tf.app.flags.DEFINE_integer("task", 0, "Its place in its job's list.")
tf.app.flags.DEFINE_integer("steps", 300, "The steps that each worker takes.")
FLAGS = tf.app.flags.FLAGS


def done_queue(ps_task):
    """Each worker puts one token here, so that the parameter server knows when to stop."""
    with tf.device("/job:ps/task:%d" % ps_task):
        return tf.FIFOQueue(len(FLAGS.workers), tf.int32, shapes=[[]], shared_name="done")


def work(cluster, server):
    here = "/job:worker/task:%d" % FLAGS.task
    with tf.device(tf.train.replica_device_setter(worker_device=here, cluster=cluster)):
        x, y = tf.placeholder(tf.float32, [None]), tf.placeholder(tf.float32, [None])
        w, b = tf.Variable(0.0, name="weight"), tf.Variable(0.0, name="bias")
        cost = tf.reduce_mean(tf.square(x * w + b - y))
        step = tf.train.GradientDescentOptimizer(0.05).minimize(cost)
    done = [done_queue(task).enqueue(1) for task in range(len(FLAGS.ps))]

    random = np.random.RandomState(FLAGS.task)
    config = tf.ConfigProto(device_filters=["/job:ps", here])  # do not wait for the other workers
    with tf.train.MonitoredTrainingSession(server.target, FLAGS.task == 0, config=config) as sess:
        for _ in range(FLAGS.steps):
            xs = random.randn(16)
            sess.run(step, {x: xs, y: 2 * xs + 10})
        print("W %.3f b %.3f" % tuple(sess.run([w, b])))
        sess.run(done)


def main(_):
    cluster = tf.train.ClusterSpec({"ps": FLAGS.ps, "worker": FLAGS.workers})
    server = tf.train.Server(cluster, FLAGS.job, FLAGS.task)
    if FLAGS.job == "worker":
        work(cluster, server)
    else:
        everyone_is_done = done_queue(FLAGS.task).dequeue_many(len(FLAGS.workers))
        with tf.Session(server.target, config=tf.ConfigProto(device_filters=["/job:ps"])) as sess:
            sess.run(everyone_is_done)


if __name__ == "__main__":
    tf.app.run()
