import pytest
from matplotlib.image import imread

PLT = "import matplotlib.pyplot as plt\n"


@pytest.fixture
def saved(tmp_path):
    return lambda folder="figures": [int(path.stem[-3:]) for path in sorted(tmp_path.glob(f"{folder}/*"))]


def test_show_saves_closes_and_says_where(run, saved, tmp_path):
    done = run(PLT + "import os\nos.chdir('..')\nplt.plot([1, 2]); plt.show(); print(plt.get_fignums())")
    path = tmp_path / "figures" / "lab-001.png"
    assert (done.stdout, done.stderr, saved()) == ("[]\n", f"tf1: figure saved to {path}\n", [1])
    assert imread(path).std() > 0


def test_a_loop_keeps_five_and_the_last(run, saved, tmp_path):
    program = PLT + "for i in range(9):\n    plt.figure(figsize=(i + 1, 1)).text(0, 0, i); plt.show()"
    assert "lab.py, line 3 showed 9 figures in a loop; kept the first 5" in run(program).stderr
    assert saved() == [1, 2, 3, 4, 5, 9]
    assert imread(tmp_path / "figures/lab-009.png").shape[1] == 900
    run(program, "--all-figures", "--figures", "all")
    assert saved("all") == list(range(1, 10))


def test_many_figures_are_no_loop(run, saved):
    helper = "def draw():\n    plt.figure(figsize=(1, 1)).text(0, 0, 'x')\n"
    run(
        PLT
        + helper
        + "def show():\n    draw(); plt.show()\n"
        + "show()\n" * 7
        + "draw()\n" * 7
        + "plt.show()"
    )
    assert saved() == list(range(1, 15))


def test_only_unsaved_figures_are_saved_at_the_end_even_of_a_crash(run, saved):
    run(
        PLT
        + "plt.figure(); plt.plot([1]); plt.savefig('mine.png')\n"
        + "plt.figure(); plt.plot([1]); plt.savefig('changed.png'); plt.plot([2])\n"
        + "plt.figure(); plt.plot([1]); plt.figure(); 1 / 0",
        status=1,
    )
    assert saved() == [1, 2]


def test_an_animation_keeps_its_window_and_waits_for_nobody(run, saved):
    done = run(
        "import matplotlib; matplotlib.use('TkAgg')\n"
        + PLT
        + "plt.ion(); axes = plt.gca(); plt.show()\n"
        + "for i in range(20):\n    axes.plot([i]); plt.pause(1000)\n"
        + "print(plt.gca() is axes)",
        "--figures",
        "figures",
    )
    assert done.stdout == "True\n"
    assert saved() == [1, 2, 3, 4, 5, 6, 21]


def test_with_a_display_show_is_matplotlibs_own(run, write, saved, environment):
    write(
        "window.py",
        """
        from matplotlib.backends.backend_agg import FigureCanvasAgg as FigureCanvas
        def show(*, block=None):
            print("window")
        """,
    )
    environment["MPLBACKEND"] = "module://window"
    program = PLT + "plt.plot([1]); plt.show()"
    assert (run(program).stdout, saved()) == ("window\n", [])
    assert (run(program, "--figures", "figures").stdout, saved()) == ("", [1])
