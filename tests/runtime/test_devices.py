import os
import subprocess
import sys
from types import SimpleNamespace

import pytest
import tensorflow as tf

from tf1_graph import InputError, notes
from tf1_graph.runtime import devices

CPU = "/job:localhost/replica:0/task:0/device:CPU:0"
GPU = "/job:localhost/replica:0/task:0/device:GPU:0"


def listing(count):
    return "".join(f"{number}, NVIDIA Card {number}\n" for number in range(count))


@pytest.fixture
def machine(monkeypatch):
    """Pretends that nvidia-smi lists so many cards."""

    def install(count):
        def nvidia_smi(*args, **kwargs):
            if not count:
                raise FileNotFoundError
            return SimpleNamespace(stdout=listing(count))

        monkeypatch.setattr(subprocess, "run", nvidia_smi)
        devices.installed_gpus.cache_clear()

    monkeypatch.setattr(devices, "os", SimpleNamespace(environ={}))
    monkeypatch.setattr(devices, "_pinned", None)
    monkeypatch.setattr(notes, "_causes", set())
    yield install
    devices.installed_gpus.cache_clear()


@pytest.mark.parametrize(
    ("cards", "choice", "visible"),
    [(0, "cpu", "-1"), (1, "0", "0"), (1, "CPU", "-1"), (4, 0, "0"), (4, "3", "3"), (4, "cpu", "-1")],
)
def test_a_pin_beats_the_program(machine, cards, choice, visible):
    machine(cards)
    devices.pin(choice)
    devices.os.environ["CUDA_VISIBLE_DEVICES"] = "2"
    config = tf.ConfigProto(gpu_options={"visible_device_list": "2"})
    devices.configure(config)
    assert devices.os.environ == {
        "CUDA_VISIBLE_DEVICES": visible,
        "CUDA_DEVICE_ORDER": "PCI_BUS_ID",
        "TF_FORCE_GPU_ALLOW_GROWTH": "true",
    }
    assert config == tf.ConfigProto(
        allow_soft_placement=True, gpu_options={"allow_growth": True, "visible_device_list": ""}
    )


@pytest.mark.parametrize("cards", [0, 1, 4])
def test_without_a_pin_the_programs_choices_stand(machine, cards):
    machine(cards)
    devices.os.environ["CUDA_VISIBLE_DEVICES"] = "2"
    options = {"visible_device_list": "0", "per_process_gpu_memory_fraction": 0.5}
    config = tf.ConfigProto(gpu_options=options)
    devices.configure(config)
    assert devices.os.environ["CUDA_VISIBLE_DEVICES"] == "2"
    assert config == tf.ConfigProto(allow_soft_placement=True, gpu_options={**options, "allow_growth": True})


@pytest.mark.parametrize(
    ("cards", "choice", "message"),
    [
        (0, "0", "no GPU 0: this machine has no GPU"),
        (1, "1", r"no GPU 1: this machine has GPU 0 \(NVIDIA Card 0\)$"),
        (4, "4", r"0 \(NVIDIA Card 0\), 1 .* 3 \(NVIDIA Card 3\)$"),
        (4, "-1", "a number or 'cpu'"),
    ],
)
def test_a_missing_gpu_is_an_error_that_lists_the_others(machine, cards, choice, message):
    machine(cards)
    with pytest.raises(InputError, match=message):
        devices.pin(choice)
    assert devices.os.environ == {}


@pytest.mark.parametrize(
    ("cards", "visible", "requests", "available", "expected"),
    [
        (0, None, ["", "/device:CPU:0"], [CPU], ""),
        (0, "-1", [""], [CPU], ""),
        (0, "2", ["/device:GPU:0"], [CPU], "CUDA_VISIBLE_DEVICES=2 names a GPU that is not here"),
        (1, "2", [], [CPU], "CUDA_VISIBLE_DEVICES=2 names a GPU that is not here"),
        (1, "0", [], [CPU], "cannot use GPU 0"),
        (1, None, ["/device:GPU:0"], [CPU, GPU], ""),
        (4, "2", ["/device:GPU:0"], [CPU, GPU], ""),
        (4, "2", ["/device:GPU:1"], [CPU, GPU], "running on the first visible GPU"),
    ],
)
def test_a_request_for_a_missing_gpu_gets_one_note(
    machine, capsys, cards, visible, requests, available, expected
):
    machine(cards)
    if visible:
        devices.os.environ["CUDA_VISIBLE_DEVICES"] = visible
    for _ in range(2):
        devices.note_missing_gpu(requests, available)
    lines = capsys.readouterr().err.splitlines()
    assert [expected in line for line in lines] == [True] * bool(expected)


def test_a_session_leaves_the_programs_config_alone(graph):
    config = tf.ConfigProto()
    with tf.Session(config=config) as sess:
        assert sess._config.gpu_options.allow_growth
    assert config == tf.ConfigProto()


PROGRAM = """
    import os
    import tensorflow as tf
    os.environ["CUDA_VISIBLE_DEVICES"] = "97"
    with tf.device("/gpu:1"):
        answer = tf.constant(6.0) * 7
    print(tf.Session().run(answer), os.environ["CUDA_VISIBLE_DEVICES"])
"""


def test_a_program_that_asks_for_a_missing_gpu_runs_on_the_cpu(run):
    done = run(PROGRAM)
    assert done.stdout == "42.0 97\n"
    assert done.stderr == "tf1: CUDA_VISIBLE_DEVICES=97 names a GPU that is not here; running on the CPU\n"


@pytest.mark.skipif(os.name == "nt", reason="the stand-in for nvidia-smi is a script")
def test_the_option_reaches_the_program(run, write, environment):
    stand_in = write("bin/nvidia-smi", f"#!{sys.executable}\nprint({listing(4)!r})")
    stand_in.chmod(0o755)
    environment["PATH"] = str(stand_in.parent)
    assert run(PROGRAM, "--gpu", "3").stdout == "42.0 3\n"
    assert "3 (NVIDIA Card 3)" in run(PROGRAM, "--gpu", "4", status=2).stderr
