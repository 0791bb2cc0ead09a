import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tf1_graph import Diverged, InputError, Sgd, fit
from tf1_graph.files import DATA
from tf1_graph.labs.catalog import BOSTON_FEATURES
from tf1_graph.linear import fitting

FIRE = DATA / "fire_theft.xls"


def save(folder, **columns):
    path = folder / "table.csv"
    np.savetxt(path, np.transpose([*columns.values()]), delimiter=",", header=",".join(columns), comments="")
    return path


def assert_least_squares(result):
    x, y = result.table.x, result.table.y
    standardized = np.column_stack([(x - x.mean(0)) / x.std(0), np.ones(len(y))])
    best = np.linalg.lstsq(standardized, y, rcond=None)[0]
    found = np.array([*result.weights.values()]) * x.std(0)
    assert result.converged
    np.testing.assert_allclose(found, best[:-1], rtol=1e-4)
    np.testing.assert_allclose(result.predict(x), standardized @ best, atol=1e-6 * y.std())
    assert result.final_cost == pytest.approx(np.mean((standardized @ best - y) ** 2), rel=1e-6)


def test_the_fire_data_and_boston():
    assert_least_squares(fit(FIRE))
    assert_least_squares(fit(DATA / "boston.csv", "medv", BOSTON_FEATURES.features))


@settings(max_examples=30)
@given(st.lists(st.floats(-3, 3), min_size=1, max_size=8), st.integers(0, 999), st.floats(0, 0.999))
def test_columns_of_any_scale(tmp_path_factory, powers, seed, correlation):
    random = np.random.RandomState(seed)
    x = random.randn(40, len(powers)) * (1 - correlation) + random.randn(40, 1) * correlation
    y = x @ random.randn(len(powers)) + random.randn(40)
    scaled = (x + random.uniform(-100, 100, len(powers))) * 10.0 ** np.array(powers)
    columns = {f"x{at}": column for at, column in enumerate(scaled.T)}
    assert_least_squares(fit(save(tmp_path_factory.getbasetemp(), **columns, y=y)))


def test_collinear_and_constant_columns_are_named(tmp_path):
    a, b, free, noise = np.random.RandomState(0).randn(4, 30)
    y = a + free + 2
    result = fit(save(tmp_path, a=a, b=b, both=a + b, free=free, flat=np.full(30, 0.1), y=y))
    assert [note.split(",  so")[0].split(", so")[0] for note in result.notes] == [
        "flat: constant",
        "a, b, both: collinear",
    ]
    assert (result.weights["flat"], result.weights["free"]) == (0, pytest.approx(1))
    np.testing.assert_allclose(result.predict(result.table.x), y)
    assert fit(save(tmp_path, a=a, b=a + 1e-6 * noise, y=y)).notes[0].startswith("a, b: nearly collinear")


def test_too_little_to_fit(tmp_path):
    with pytest.raises(InputError, match="2 usable rows, but 2 weights and a bias need 3"):
        fit(save(tmp_path, a=[1, 2], b=[3, 5], y=[1, 0]))
    with pytest.raises(InputError, match=r"every feature is constant \(a\)"):
        fit(save(tmp_path, a=[1, 1], y=[1, 0]))


def test_not_converging_is_said(monkeypatch):
    monkeypatch.setattr(fitting, "WHITENED_RATE", 0.001)
    result = fit(FIRE)
    assert (result.converged, result.notes) == (False, ["the weights of X have not converged in 200 epochs"])


def test_plain_sgd_is_the_tutorials():
    result = fit(FIRE, sgd=Sgd(epochs=50))
    assert [result.weights["X"], result.bias] == pytest.approx([1.9992474, 2.4531493], rel=1e-5)
    assert result.notes == ["gradient descent has not converged: the cost can fall to 360.82"]
    assert_least_squares(fit(FIRE, sgd=Sgd(0.1, 100, None, standardize=True)))
    with pytest.raises(Diverged):
        fit(FIRE, sgd=Sgd(learning_rate=0.1))


def test_the_command(tf1, write, tmp_path):
    write("t.csv", ' Size ,"$a,b$",Price\n1,0,3\n2,1,6\n3,0,7\n,1,1\n4,0,9\n')
    result = json.loads(
        tf1("fit", "t.csv", "--json", "--features", 'size,"$A,B$"', "--figures", "out").stdout
    )
    assert result["weights"] == pytest.approx({"Size": 2, "$a,b$": 1})
    assert [result[key] for key in ("bias", "final_cost", "rows", "rows_left_out")] == pytest.approx(
        [1, 0, 4, 1]
    )
    assert (tmp_path / "out/t-001.png").exists()
    assert "4 rows (1 left out for an empty cell)" in tf1("fit", "t.csv", "--epochs", "1").stdout
    assert "no column 'age'" in tf1("fit", "t.csv", "--target", "age", status=2).stderr


def test_a_tf2_process_stays_eager(python):
    program = f"import tf1_graph; r = tf1_graph.fit({str(FIRE)!r}); import tensorflow as tf"
    done = python("-c", program + "; print(round(r.bias), tf.constant(1).numpy())")
    assert (done.stdout, done.stderr) == ("17 1\n", "")
