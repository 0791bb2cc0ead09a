"""input_data's splits, scaling and order of batches, and what it does to NumPy's generator."""

import gzip
import os
import struct

import numpy as np
import tensorflow as tf
from tensorflow.examples.tutorials.mnist import input_data

os.makedirs("digits", exist_ok=True)
for part, count in (("train", 13), ("t10k", 4)):
    with gzip.open("digits/%s-images-idx3-ubyte.gz" % part, "wb") as file:
        file.write(struct.pack(">4I", 2051, count, 2, 2) + bytes(range(200, 200 + 4 * count)))
    with gzip.open("digits/%s-labels-idx1-ubyte.gz" % part, "wb") as file:
        file.write(struct.pack(">2I", 2049, count) + bytes(row % 10 for row in range(count)))

tf.set_random_seed(7)
mnist = input_data.read_data_sets("digits", validation_size=3)
for _ in range(7):
    images, labels = mnist.train.next_batch(4)
    print(labels, images[0].tolist(), mnist.train.epochs_completed)
print(mnist.train.labels, mnist.train.next_batch(2)[1], mnist.validation.labels, np.random.rand())
mnist = input_data.read_data_sets("digits", False, True, tf.uint8, False, validation_size=0, seed=3)
images, labels = mnist.test.next_batch(3, shuffle=False)
print(
    images.shape,
    images.dtype,
    labels.dtype,
    labels.argmax(1),
    mnist.validation.num_examples,
    np.random.rand(),
)
