import ast
import json
from collections import Counter
from pathlib import Path

from tf1_graph.legacy.names import NAMES
from tf1_graph.porting import arguments, methods
from tf1_graph.porting.effects import EFFECTS
from tf1_graph.porting.forms import FORMS
from tf1_graph.porting.table import advice_for, changes, is_kept, modules, runtime_rows

TESTS = Path(__file__).parents[1]
PUBLIC = dict(map(json.loads, (TESTS / "reference/public_names.jsonl").read_text().splitlines()))


def test_every_name_that_tf2_lacks_has_advice():
    assert changes().keys() == PUBLIC.keys()
    assert [name for name in PUBLIC if not is_kept(name) and not advice_for(name)] == []


def test_a_name_has_one_row():
    spellings = Counter([*{row.spelling for row in runtime_rows()}, *(row.spelling for row in FORMS)])
    assert [name for name, count in spellings.items() if count > 1] == []
    assert [row.spelling for row in FORMS if changes().get(row.spelling, {}).get("now")] == []


def test_rows_are_for_names_that_there_were():
    unrecorded = ("contrib.", "examples.", "models.", "python.", "keras.optimizers.")
    spellings = [row.spelling for row in FORMS if not row.spelling.startswith(unrecorded)]
    assert [name for name in spellings if name.removesuffix(".*") not in PUBLIC] == ["GraphKeys.UPDATE_OPS"]
    assert {row.numbers for row in (*NAMES, *FORMS)} <= EFFECTS.keys()


def test_every_suggested_form_exists_in_stock_tensorflow_2(python, write):
    names = [*PUBLIC, *(row.spelling.removesuffix(".*") for row in NAMES)]
    forms = {advice.in_tf2 for name in names if name not in modules() and (advice := advice_for(name))}
    forms |= {row.in_tf2 for row in (*NAMES, *FORMS)} | {effect.reason for effect in EFFECTS.values()} - {
        EFFECTS["div"].reason
    }
    forms |= {f"tf.{name}" for name in PUBLIC if is_kept(name)}
    for module in (arguments, methods):
        nodes = ast.walk(ast.parse(Path(module.__file__).read_text(encoding="utf-8")))
        forms |= {
            node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)
        }
    listing = write("forms.json", json.dumps([*forms, "tf.Session", "tf.nn.dropout(x, keep_prob=1)"]))
    assert python(TESTS / "porting/programs/resolve.py", listing).stdout.splitlines() == [
        "no tf.Session: tf.Session",
        "no keep_prob=: tf.nn.dropout(x, keep_prob=1)",
    ]
