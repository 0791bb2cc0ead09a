"""Eager execution as 1.x programs turned it on."""

import tensorflow as tf

tfe = tf.contrib.eager
tf.enable_eager_execution()
tf.set_random_seed(2)
w = tfe.Variable(tf.random_normal([]))
slopes = tfe.implicit_value_and_gradients(lambda x: tf.square(w * x - 2 * x))
optimizer, mean = tf.train.GradientDescentOptimizer(0.05), tfe.metrics.Mean()
for x in tfe.Iterator(tf.data.Dataset.from_tensor_slices([1.0, 2.0, 3.0])):
    cost, gradients = slopes(x)
    optimizer.apply_gradients(gradients)
    mean(cost)
print("%.4f %.4f" % (w.numpy(), mean.result().numpy()), tfe.num_gpus() >= 0)
print(tfe.gradients_function(lambda x: x * x)(3.0)[0].numpy())
