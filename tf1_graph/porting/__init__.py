"""Says what a port to TensorFlow 2 must change, and checks a finished one."""
