"""What a program waits for before its first op."""

import tensorflow as tf  # noqa: F401
