"""Writes a lab as a plain TF1 program, with its TF2 twin and its data, for a teacher to hand out."""

from pathlib import Path

from tf1_graph.errors import InputError
from tf1_graph.files import DATA, HANDOUTS, replacing, writable_folder
from tf1_graph.labs.lab import Lab


def export_lab(lab: Lab, folder: Path) -> list[Path]:
    """The files written. One that is there already with other content is never replaced."""
    program = f"{lab.name.replace('-', '_')}.py"
    sources = {program: HANDOUTS, f"tf2/{program}": HANDOUTS, lab.data: DATA}
    contents = {folder / name: (home / name).read_bytes() for name, home in sources.items()}
    writable_folder(folder)
    writable_folder(folder / "tf2")
    for path, content in contents.items():
        if path.exists() and (not path.is_file() or path.read_bytes() != content):
            raise InputError(f"{path} exists and differs from the lab's; move it, or use another folder")
    for path, content in contents.items():
        with replacing(path) as scratch:
            scratch.write_bytes(content)
    return list(contents)
