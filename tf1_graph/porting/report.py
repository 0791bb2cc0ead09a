"""What a port of a script, a notebook or a folder must change. It loads neither that nor TensorFlow."""

import ast
import os
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tf1_graph.errors import InputError
from tf1_graph.porting.scopes import Names
from tf1_graph.porting.uses import Use, find_uses
from tf1_graph.program import source

_NOT_THE_USERS = ("__pycache__", "node_modules", "site-packages")
_TIMING_MAGICS = ("time", "timeit", "prun")


@dataclass
class FileReport:
    path: Path
    uses: list[Use] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)  # why the file, or a cell of it, could not be read
    is_read: bool = False


def read_program(program: Path) -> list[FileReport]:
    """Raises InputError if nothing in `program` can be read."""
    modules: dict[Path, Names] = {}
    reports = (
        list(_read_folder(program, modules)) if os.path.isdir(program) else [_read_file(program, modules)]
    )
    if not reports:
        raise InputError(f"the folder {program} has no .py or .ipynb file")
    if not any(report.is_read for report in reports):
        raise InputError("\n".join(error for report in reports for error in report.errors))
    return reports


def _read_folder(top: Path, modules: dict[Path, Names]) -> Iterator[FileReport]:
    refusals: list[OSError] = []
    for folder, folders, files in os.walk(top, onerror=refusals.append):
        folders[:] = sorted(name for name in folders if _is_the_users(Path(folder, name)))
        for path in (Path(folder, name) for name in sorted(files) if not name.startswith(".")):
            if path.suffix.lower() not in (".py", ".ipynb"):
                continue
            if os.path.isfile(path):
                yield _read_file(path, modules)
            else:  # opening a pipe would wait for ever
                yield FileReport(path, errors=[f"cannot read {path}: it is not a regular file"])
    for error in refusals:
        yield FileReport(Path(error.filename), errors=[f"cannot read {error.filename}: {error.strerror}"])


def _is_the_users(folder: Path) -> bool:
    is_environment = any(os.path.exists(folder / mark) for mark in ("pyvenv.cfg", "conda-meta"))
    return not (folder.name.startswith(".") or folder.name in _NOT_THE_USERS or is_environment)


def _read_file(path: Path, modules: dict[Path, Names]) -> FileReport:
    report = FileReport(path)
    try:
        if path.suffix.lower() == ".ipynb":
            cells = _read_notebook(path, report.errors)
        else:
            cells = {None: source.Script.parsed(path, "auto").tree}
    except InputError as error:
        report.errors.append(str(error))
    else:
        report.uses = find_uses(cells, path.parent, modules)
        report.is_read = bool(cells) or not report.errors
    return report


def _read_notebook(path: Path, errors: list[str]) -> dict[int | None, ast.Module]:
    from tf1_graph.program.notebook import read_cells

    trees: dict[int | None, ast.Module] = {}
    for cell in read_cells(path)[0]:
        try:
            trees[cell.number] = cell.parse("auto")[0]
        except InputError as error:
            errors.append(str(error))
        else:
            if "%" in cell.text:
                _open_timed_lines(trees[cell.number])
    return trees


def _open_timed_lines(tree: ast.Module) -> None:
    """IPython turns `%time code` into a call with a string. Put the code in that string's place."""
    for node in ast.walk(tree):
        match node:
            case ast.Call(
                func=ast.Attribute(attr="run_line_magic"),
                args=[ast.Constant(value=magic), ast.Constant(value=str(code))],
            ) if magic in _TIMING_MAGICS:
                try:
                    timed, _ = source.parse_as(code, "magic", "auto", print_function=False)
                except SyntaxError:  # it has options of the magic's own
                    continue
                node.args = [ast.increment_lineno(timed, node.lineno - 1)]  # type: ignore[list-item]


def _totals(reports: list[FileReport]) -> dict[str, int]:
    verdicts = Counter(use.numbers for report in reports for use in report.uses)
    return {
        "files": len(reports),
        "files_with_errors": sum(bool(report.errors) for report in reports),
        "uses": verdicts.total(),
        "change": verdicts["change"],
        "may_change": verdicts["may change"],
    }


def as_json(reports: list[FileReport]) -> dict[str, Any]:
    files = [
        {"path": str(report.path), "errors": report.errors, "uses": [use._asdict() for use in report.uses]}
        for report in reports
    ]
    return {"files": files, "totals": _totals(reports)}


def as_text(reports: list[FileReport]) -> str:
    lines = [line for report in reports if report.uses or report.errors for line in _file_lines(report)]
    totals = _totals(reports)
    summary = f"{_count(totals['uses'], 'legacy use')} in {_count(totals['files'], 'file')}."
    if totals["uses"]:
        summary += f" The numbers change at {totals['change']}, and may at {totals['may_change']}."
    if totals["files_with_errors"]:
        summary += f" {_count(totals['files_with_errors'], 'file')} could not be read in full."
    return "\n".join([*lines, summary])


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def _file_lines(report: FileReport) -> Iterator[str]:
    yield str(report.path)
    yield from (f"  not read: {error}" for error in report.errors)
    places: dict[Use, list[str]] = {}  # like uses are told once
    for use in report.uses:
        place = f"line {use.line}" if use.cell is None else f"cell {use.cell} line {use.line}"
        places.setdefault(use._replace(cell=None, line=0), []).append(place)
    for use, where in places.items():
        yield f"  {', '.join(where)}: {use.name}"
        yield f"      TF2:     {use.tf2}"
        yield f"      numbers: {use.numbers}" + (f" ({use.reason})" if use.reason else "")
    yield ""
