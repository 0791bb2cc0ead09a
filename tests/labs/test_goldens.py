import dataclasses
import json

import pytest

from tf1_graph.files import DATA
from tf1_graph.labs.catalog import LABS
from tf1_graph.labs.errata import ERRATA
from tf1_graph.labs.goldens import golden_for, goldens
from tf1_graph.labs.lab import Settings
from tf1_graph.labs.running import run_lab


def seeded(golden):
    return dataclasses.replace(golden.settings, seed=0)


@pytest.mark.parametrize("golden", goldens(), ids=lambda golden: f"{golden.lab}-{golden.kind}")
def test_a_golden_run_holds(golden):
    run = run_lab(LABS[golden.lab], seeded(golden))
    assert [(number, number.found_in(run)) for number in golden.misses(run)] == []
    assert golden_for(run) is golden


def test_every_lab_has_a_golden_and_an_erratum():
    assert {golden.lab for golden in goldens()} == set(LABS) == set(ERRATA)


def test_every_published_figure_is_a_start_or_is_held():
    held = {(golden.lab, number.expected) for golden in goldens() for number in golden.numbers}
    starts = {golden.settings.start for golden in goldens()}
    for log in json.loads((DATA / "published.json").read_text()):
        rows = log["rows"][tuple(log["rows"][0][2:]) in starts :]
        figures = [*(value for _, *values in rows for value in values), *log.get("final", {}).values()]
        assert {(log["lab"], value) for value in figures} <= held


@pytest.mark.parametrize("lab", LABS.values(), ids=LABS)
@pytest.mark.parametrize("factor", [0.99, 1.01])
def test_a_rate_that_is_one_percent_off_is_caught(lab, factor):
    golden = next(g for g in goldens() if g.lab == lab.name and g.settings.learning_rate is None)
    changed = dataclasses.replace(lab, learning_rate=lab.learning_rate * factor)
    assert golden.misses(run_lab(changed, seeded(golden)))


@pytest.mark.parametrize("seed", range(1, 9))
def test_three_points_reaches_zero_from_any_start(seed):
    run = run_lab(LABS["three-points"], Settings(seed=seed))
    assert golden_for(run).misses(run) == []


@pytest.mark.parametrize(
    "change", [{"epochs": 49}, {"learning_rate": 0.0002}, {"start": (0.1, 0.0)}, {"standardize": True}]
)
def test_other_settings_are_no_golden_run(change):
    assert golden_for(run_lab(LABS["fire-theft"], Settings(**change))) is None


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("seventeen-points", [0.251635, 0.798801, 0.076929]),
        ("fire-theft", [1.313456, 16.995157, 360.820]),
        ("boston-rooms", [9.102109, -34.670621, 43.6006]),
        ("three-points", [1, 0, 0]),
    ],
)
def test_the_right_figures(name, expected):
    figures = ERRATA[name](run_lab(LABS[name], Settings(epochs=1))).figures
    assert [*figures["weights"], figures["bias"], figures["cost"]] == pytest.approx(expected, 2e-6, 1e-6)


def test_the_right_figures_of_the_broadcast():
    figures = ERRATA["boston-features"](run_lab(LABS["boston-features"], goldens()[-1].settings)).figures
    found = [figures[key] for key in ("variance", "mended_cost", "mended_validation_cost", "cost")]
    assert found == pytest.approx([78.725, 72.035, 125.144, 10.011], rel=1e-4)
