"""Linear models as TF1 graphs: the builders, the Session runner, and fitting a table."""
