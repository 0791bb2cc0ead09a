"""Runs a user's script or notebook."""
