import json

import pytest


@pytest.fixture
def diff(tf1):
    """Runs `tf1 diff --json`, and gives the candidates' rows by their file's stem."""

    def run_diff(*arguments, status=1):
        rows = json.loads(tf1("diff", "--json", *arguments, status=status).stdout)["candidates"]
        return {row["candidate"].rpartition(".")[0]: row for row in rows}

    return run_diff
