"""The data sets that came with TensorFlow."""
