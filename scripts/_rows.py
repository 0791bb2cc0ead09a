"""What scripts/benchmark times. A word that starts with @ stands for the Python of ours or of a peer."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from _environment import ROOT

PROGRAMS = ROOT / "scripts" / "benchmarks"
SIZED = PROGRAMS / "sized.py"
NETWORKS = ("softmax", "mlp", "cnn", "lstm")
Command = list[str | Path]


@dataclass
class Row:
    name: str
    ours: Command
    others: dict[str, Command]
    goal: float  # the least ratio of the best other's figure to ours
    compare: bool = True  # whether all must print the same numbers
    figure: str = "seconds"  # or "megabytes"
    setup: list[Command] = field(default_factory=list)
    folder: Path | None = None


def peers(*arguments: str | Path, only: str = "") -> dict[str, Command]:
    starts: dict[str, Command] = {"1.15": ["@tf115"], "compat.v1": ["@tf2", PROGRAMS / "compat_v1.py"]}
    return {name: [*start, *arguments] for name, start in starts.items() if only in name}


def tf1(*arguments: str | Path) -> Command:
    return ["@ours", "-m", "tf1_graph", *arguments]


def _prepare(*arguments: str | Path) -> Command:
    return ["@ours", PROGRAMS / "prepare.py", *arguments]


def workloads() -> Iterator[Row]:
    goals = {
        "step": 10,
        **dict.fromkeys(NETWORKS, 1.2),
        **dict.fromkeys(("embeddings", "summaries", "eval_loop", "list_feeds", "monitored"), 2),
        **dict.fromkeys(("dataset", "queue_input", "large_feeds", "deep_graph", "only_import"), 1),
        "ops_in_a_loop": 8,
    }
    for name, goal in goals.items():
        yield Row(name, tf1("run", PROGRAMS / f"{name}.py"), peers(PROGRAMS / f"{name}.py"), goal)


def interfaces() -> Iterator[Row]:
    """Each on a small input, and on one ten times as large."""
    yield Row("tf1 --help", tf1("--help"), {}, 0)
    for count in (2_000, 20_000):
        steps, size, trace = str(count), f"{count:,} steps", f"{count}.trace"
        run = {"tf1 run": tf1("run", SIZED, steps)}
        record = tf1("record", "-o", trace, SIZED, steps)
        yield Row(f"run, {size}", run["tf1 run"], peers(SIZED, steps), 1)
        notebook = _prepare("notebook", "sized.ipynb", steps)
        yield Row(
            f"notebook, {size}",
            tf1("run", "sized.ipynb"),
            peers(SIZED, steps, only="1.15"),
            1,
            setup=[notebook],
        )
        yield Row(
            f"Python API, {size}",
            ["@ours", PROGRAMS / "python_api.py", steps],
            peers(SIZED, steps, only="1.15"),
            1,
        )
        yield Row(f"lab, {size}", tf1("lab", "three-points", "--epochs", steps, "--json"), run, 0, False)
        yield Row(f"record, {size}", record, run, 1 / 2)
        yield Row(f"diff of traces, {size}", tf1("diff", trace, trace), {}, 0, setup=[record])
        verify = tf1("port", SIZED, "--verify", PROGRAMS / "sized_tf2.py", "--args", steps)
        yield Row(f"port --verify, {size}", verify, {}, 0)
    for count in (100, 1000):
        copies = _prepare("copies", ROOT / "scripts" / "labs" / "boston_features.py", f"{count}", str(count))
        yield Row(f"port, {count:,} files", tf1("port", str(count)), {}, 0, setup=[copies])
    fit = PROGRAMS / "fit_table.py"
    for count, goal in ((100_000, 0), (1_000_000, 1 / 3)):
        ours, pandas, write = (["@ours", fit, way, "table.csv"] for way in ("ours", "pandas", "write"))
        yield Row(f"fit, {count:,} rows", ours, {"pandas": pandas}, goal, setup=[[*write, str(count)]])


def costs() -> Iterator[Row]:
    step = PROGRAMS / "step.py"
    yield Row(
        "diagnostics on step", tf1("run", step), {"off": tf1("run", "--no-diagnostics", step)}, 1 / 1.05
    )
    for name, large, small in (
        ("a million steps", ["1000000"], ["100000"]),
        ("1,000 Sessions", ["5", "1000"], ["5", "100"]),
    ):
        yield Row(
            f"memory, {name}",
            tf1("run", SIZED, *large),
            {"a tenth": tf1("run", SIZED, *small)},
            0.98,
            False,
            "megabytes",
        )
    long, short = (tf1("record", "-o", "long.trace", SIZED, steps) for steps in ("300000", "30000"))
    yield Row("memory, recording 300,000 steps", long, {"a tenth": short}, 0.98, False, "megabytes")


def tutorials() -> Iterator[Row]:
    t0, t1, t2, t3 = "t0_seventeen_points.py t1_fire_theft.py t2_boston_rooms.py t3_three_points.py".split()
    yield Row("t0", tf1("run", t0), peers(t0), 10, compare=False)  # its start is random
    yield Row("t1: 50 epochs, the peers 5", tf1("run", t1), peers(t1, "--num_epochs=5"), 2)
    yield Row("t2", tf1("run", t2), peers(t2, only="1.15"), 4)  # compat.v1 has no tf.contrib
    yield Row("t3", tf1("run", t3), {"1.15": ["@tf115py2", t3]}, 1.3, compare=False)
    yield Row("record t2", tf1("record", "-o", "t2.trace", t2), {"tf1 run": tf1("run", t2)}, 1 / 2)
    submissions = [f"class/{number}.py" for number in range(100)]
    one_by_one: Command = ["@ours", PROGRAMS / "each.py", "@tf115py2", *submissions]
    copies = _prepare("copies", t3, "class", "100")
    yield Row(
        "diff, 100 of t3", tf1("diff", t3, *submissions), {"1.15": one_by_one}, 8, False, setup=[copies]
    )


def courses(listing: Path) -> Iterator[Row]:
    """Each line has the peer that runs a program, and the program's path from the listing."""
    for line in listing.read_text().splitlines():
        peer, path = line.split(maxsplit=1)
        program = listing.parent / path
        yield Row(
            f"course {path}",
            tf1("run", program.name),
            {"1.15": [f"@{peer}", program.name]},
            0,
            False,
            folder=program.parent,
        )
