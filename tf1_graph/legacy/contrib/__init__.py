"""The parts of tf.contrib that courses use."""
