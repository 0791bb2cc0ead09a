import pytest

from tf1_graph.compare.tolerance import Judge, Tolerances
from tf1_graph.compare.traces import Value, Variable


@pytest.mark.parametrize(
    ("kinks", "error", "agrees"), [(True, 0.002, True), (True, 0.02, False), (False, 0.002, False)]
)
def test_a_row_may_tip_over_in_a_step_that_happens_to_be_short(kinks, error, agrees):
    judge, weight = Judge(Tolerances()), Variable(1, "w", "w", (), "float32", True, False)

    def step(start, end, error=0.0):
        before = Value((), [start]), Value((), [start + 1e-5])
        now = Value((), [end]), Value((), [end + 1e-5 + error])
        verdict = judge.step_agrees(weight, before, now, abs(end - start), kinks)
        judge.accept({weight: now}, abs(end - start))
        return verdict

    assert all(step(*ends) for ends in [(1.0, 1.03), (1.03, 1.0)] * 5)
    assert step(1.0, 1.001, error) is agrees
