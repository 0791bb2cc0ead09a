"""Reads the numeric columns of a table, as people really save them."""

from tf1_graph.linear.tables.columns import Table, read_table

__all__ = ["Table", "read_table"]
