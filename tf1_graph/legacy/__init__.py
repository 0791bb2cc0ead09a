"""The `tensorflow` that old programs see."""
