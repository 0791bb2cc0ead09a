import contextlib
import gzip
import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tf1_graph.compare import reports
from tf1_graph.compare.diff import Comparison
from tf1_graph.compare.tolerance import Tolerances
from tf1_graph.compare.traces import Trace
from tf1_graph.errors import InputError

TRACE = Path(__file__).parent / "programs" / "classifier.trace"
STORED = TRACE.read_bytes()
TEXT = gzip.decompress(STORED)
JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.sampled_from(["nan", "inf", "update", "init", "1", ""]),
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.dictionaries(
            st.sampled_from(["1", "2", "shape", "sums", "digest", "site", "last", "end"]), inner
        )
    ),
    max_leaves=8,
)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (STORED[:-30], "is truncated"),
        (STORED[:15], "is truncated"),
        (b"", "is not a trace"),
        (b"epoch 1, loss 0.5\n", "is not a trace"),
        (gzip.compress(b'{"format": "other"}'), "is not a trace"),
        (gzip.compress(TEXT.replace(b'"version":1', b'"version":2')), "version 2, newer"),
        (gzip.compress(TEXT.replace(b"\n[1,", b"\n[9,")), "is damaged"),
    ],
    ids=range(7),
)
def test_an_unusable_trace_gets_a_message(tf1, tmp_path, content, cause):
    (tmp_path / "bad.trace").write_bytes(content)
    for pair in (["bad.trace", TRACE], [TRACE, "bad.trace"]):
        (line,) = tf1("diff", *pair, status=2).stderr.splitlines()
        assert cause in line


def compare_both_ways(path):
    for pair in ((TRACE, path), (path, TRACE)):
        with contextlib.suppress(InputError):
            outcomes = [Comparison(*(Trace(side, True) for side in pair), Tolerances()).outcome()]
            assert reports.as_text(outcomes).startswith(("same", "differs", "error"))
            json.dumps(json.loads(reports.as_json(TRACE, outcomes)), allow_nan=False)


@given(st.integers(0, len(STORED)), st.integers(0, len(STORED)), st.binary(max_size=4))
def test_no_damage_to_the_bytes_gives_a_traceback(tmp_path, first, last, inserted):
    (tmp_path / "a.trace").write_bytes(STORED[:first] + inserted + STORED[last:])
    compare_both_ways(tmp_path / "a.trace")


@settings(max_examples=400)
@given(st.data())
def test_no_change_to_a_record_gives_a_traceback(tmp_path, data):
    def changed(node):
        if not isinstance(node, list | dict) or not node or data.draw(st.integers(0, 3)) == 0:
            return data.draw(JSON)
        key = data.draw(st.sampled_from(range(len(node)) if isinstance(node, list) else sorted(node)))
        node[key] = changed(node[key])
        return node

    lines = TEXT.splitlines()
    at = data.draw(st.integers(-6, 15))
    lines[at] = json.dumps(changed(json.loads(lines[at]))).encode()
    (tmp_path / "a.trace").write_bytes(gzip.compress(b"\n".join(lines), 1))
    compare_both_ways(tmp_path / "a.trace")
