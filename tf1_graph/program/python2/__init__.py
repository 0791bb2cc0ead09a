"""Python 2 programs: telling them apart, and running them with their old meaning."""
