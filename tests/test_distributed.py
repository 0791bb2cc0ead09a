import contextlib
import socket
import subprocess
import sys
from pathlib import Path

PROGRAM = Path(__file__).parents[1] / "scripts/distributed.py"


def test_one_parameter_server_and_two_workers_converge(environment):
    with contextlib.ExitStack() as stack:
        free = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(3)]
        ps, *workers = (f"127.0.0.1:{listener.getsockname()[1]}" for listener in free)
    command = [sys.executable, "-m", "tf1_graph", "run", PROGRAM, "--ps", ps, "--workers", ",".join(workers)]
    with contextlib.ExitStack() as stack:
        tasks = []
        for job, task in (("ps", "0"), ("worker", "0"), ("worker", "1")):
            options = {
                "env": {**environment, "no_proxy": "127.0.0.1"},
                "stdout": subprocess.PIPE,
                "text": True,
            }
            tasks.append(
                stack.enter_context(subprocess.Popen([*command, "--job", job, "--task", task], **options))
            )
            stack.callback(tasks[-1].kill)
        outputs = [(task.communicate(timeout=200)[0], task.returncode) for task in tasks]
    assert outputs == [("", 0), ("W 2.000 b 10.000\n", 0), ("W 2.000 b 10.000\n", 0)]
