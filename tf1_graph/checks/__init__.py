"""Diagnostics: notes that point to the line of a classic mistake."""
