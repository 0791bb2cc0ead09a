import json
import re

import pytest

from tf1_graph.files import DATA
from tf1_graph.labs.catalog import LABS


def test_no_name_lists_the_labs(tf1):
    assert [line.split()[0] for line in tf1("lab").stdout.splitlines()] == list(LABS)


def test_a_lab_prints_its_log_golden_and_erratum_and_draws(tf1, tmp_path):
    output = tf1("lab", "fire-theft", "--num_epochs", "50").stdout
    assert output.startswith("epoch 1, loss=94.583313\n")
    for part in ("Final cost: 48.776844", "Golden, measured", "It holds", "Erratum:", "W 1.313456"):
        assert part in output
    assert (tmp_path / "figures/fire-theft-001.png").exists()


def test_json_from_a_published_start_draws_nothing(tf1, tmp_path):
    done = tf1("lab", "seventeen-points", "--init=0.441748,-0.580876", "--epochs", "950", "--json")
    result = json.loads(done.stdout)
    assert result["final_cost"] == result["history"][949] == pytest.approx(0.088419855, abs=2e-7)
    assert [*result["weights"], result["bias"]] == pytest.approx([0.30953, 0.370291], rel=1e-5)
    assert (result["golden"]["kind"], result["golden"]["holds"]) == ("published", True)
    assert (done.stderr, list(tmp_path.iterdir())) == ("", [])


def test_the_seed_that_is_shown_repeats_the_run(tf1):
    first = tf1("lab", "boston-features", "--epochs", "2").stdout
    assert "Test house" in first
    assert (
        tf1("lab", "boston-features", "--epochs", "2", "--seed", re.search(r"Seed: (\d+)", first)[1]).stdout
        == first
    )


def test_data_is_found_by_name(tf1, write):
    rows = [line.split(",") for line in (DATA / "boston.csv").read_text().lower().splitlines()]
    write("mine.csv", "Boston\n" + "\n".join(";".join(reversed(row)).replace(".", ",") for row in rows))
    lab = ["lab", "boston-features", "--json", "--seed", "1", "--epochs", "2"]
    mine, bundled = (json.loads(tf1(*lab, *data).stdout) for data in (["--data", "mine.csv"], []))
    assert (mine["history"], mine["weights"]) == (bundled["history"], bundled["weights"])


def test_check_prints_a_row_per_golden_run(tf1):
    header, *rows = tf1("lab", "--check").stdout.splitlines()
    assert header.split()[:2] == ["lab", "kind"]
    assert [" holds " in row for row in rows] == [True] * 9


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("four-points", "there is no lab 'four-points'; the labs are seventeen-points"),
        ("fire-theft --init=1", "2 finite numbers"),
        ("fire-theft --init=a,b", "numbers with commas"),
        ("fire-theft --learning-rate 1", "training diverged"),
        ("fire-theft --learning-rate nan", "positive number"),
        ("fire-theft --data gone.csv", "cannot read gone.csv"),
        ("fire-theft --gpu 99", "no GPU 99"),
        ("--check --epochs 3", "settings apply only"),
    ],
)
def test_unusable_input(tf1, arguments, message):
    errors = tf1("lab", *arguments.split(), status=2).stderr
    assert message in errors
    assert "Traceback" not in errors


# What each program prints on real TensorFlow 1.15.5 after np.random.seed(0).
@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("seventeen-points", "W 0.274272  b 0.623933"),
        ("fire-theft", "Trained: W 1.999247  b 2.453149"),
        ("boston-rooms", "Trained: W 4.227867  b -11.991145"),
        ("three-points", "W 1.000000  b 0.000000"),
        ("boston-features", "mended  test house 88: actual 15.2, predicted 26.67"),
    ],
)
def test_an_exported_lab_runs_on_its_own(tf1, name, line):
    program, _, _ = tf1("lab", name, "--export", "handout").stdout.splitlines()
    assert line in tf1("run", "--seed", "0", program).stdout


def test_export_keeps_a_teachers_edits(tf1, write):
    edited = write("handout/fire_theft.py", "# mine")
    assert "exists and differs" in tf1("lab", "fire-theft", "--export", "handout", status=2).stderr
    assert edited.read_text() == "# mine"
