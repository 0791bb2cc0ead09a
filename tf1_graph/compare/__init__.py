"""Records what a run computed, and compares runs."""
