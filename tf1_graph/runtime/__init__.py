"""TensorFlow in its 1.x behaviour: loading it, the fast Session, seeds and devices."""
