"""The five linear-regression tutorials, as labs."""
