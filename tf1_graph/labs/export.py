"""Writes a lab as a plain TF1 program, with its data, for a teacher to hand out."""

from pathlib import Path

from tf1_graph.errors import InputError
from tf1_graph.files import DATA, HANDOUTS, replacing, writable_folder
from tf1_graph.labs.lab import Lab


def export_lab(lab: Lab, folder: Path) -> list[Path]:
    """The files written. One that is there already with other content is never replaced."""
    writable_folder(folder)
    sources = [HANDOUTS / f"{lab.name.replace('-', '_')}.py", DATA / lab.data]
    contents = {folder / source.name: source.read_bytes() for source in sources}
    for path, content in contents.items():
        if path.exists() and (not path.is_file() or path.read_bytes() != content):
            raise InputError(f"{path} exists and differs from the lab's; move it, or use another folder")
    for path, content in contents.items():
        with replacing(path) as scratch:
            scratch.write_bytes(content)
    return list(contents)
