"""Writes outcomes for people and for other tools. What comes from a candidate stays plain text in each."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from xml.etree import ElementTree

from tf1_graph.compare.outcome import Outcome
from tf1_graph.errors import InputError
from tf1_graph.files import replacing

# XML 1.0 cannot hold these at all, and a terminal would obey some of them.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def plain(text: str) -> str:
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def verdict(outcome: Outcome) -> str:
    if outcome.difference is None:
        return "same"
    return "error" if outcome.difference.kind in ("unusable", "unfinished") else "differs"


def _explanation(outcome: Outcome) -> str:
    return plain("\n".join([outcome.headline(), *outcome.details()]))


def as_text(outcomes: Sequence[Outcome]) -> str:
    rows = [
        f"{verdict(outcome):<8}{plain(outcome.candidate)}: "
        + _explanation(outcome).replace("\n", "\n" + " " * 10)
        for outcome in outcomes
    ]
    if len(outcomes) > 1:
        rows.append(
            f"{sum(not outcome.difference for outcome in outcomes)} of {len(outcomes)} match the reference."
        )
    return "\n".join(rows)


def as_json(reference: Path, outcomes: Sequence[Outcome]) -> str:
    same = not any(outcome.difference for outcome in outcomes)
    return json.dumps(
        {"reference": str(reference), "same": same, "candidates": [one.as_json() for one in outcomes]}
    )


def junit(reference: Path, outcomes: Sequence[Outcome]) -> bytes:
    verdicts, name = [*map(verdict, outcomes)], plain(str(reference))
    totals = {
        "tests": str(len(outcomes)),
        "failures": str(verdicts.count("differs")),
        "errors": str(verdicts.count("error")),
        "time": f"{sum(outcome.seconds for outcome in outcomes):.3f}",
    }
    root = ElementTree.Element("testsuites", totals)
    suite = ElementTree.SubElement(root, "testsuite", totals, name=name, skipped="0")
    for outcome in outcomes:
        attributes = {"name": plain(outcome.candidate), "classname": name, "time": f"{outcome.seconds:.3f}"}
        case = ElementTree.SubElement(suite, "testcase", attributes)
        if outcome.difference:
            tag = "error" if verdict(outcome) == "error" else "failure"
            attributes = {"message": plain(outcome.headline()), "type": outcome.difference.kind}
            ElementTree.SubElement(case, tag, attributes).text = _explanation(outcome)
    ElementTree.indent(root)
    return bytes(ElementTree.tostring(root, "utf-8", xml_declaration=True))


def gradescope(reference: Path, outcomes: Sequence[Outcome]) -> bytes:
    tests = [
        {
            "name": plain(outcome.candidate),
            "name_format": "text",
            "score": float(not outcome.difference),
            "max_score": 1.0,
            "status": "failed" if outcome.difference else "passed",
            "output": _explanation(outcome),
            "output_format": "text",
        }
        for outcome in outcomes
    ]
    results = {"output": plain(f"Compared with {reference.name}."), "output_format": "text", "tests": tests}
    return json.dumps(results, indent=1).encode()


def write(path: Path, content: bytes) -> None:
    try:
        with replacing(path) as scratch:
            scratch.write_bytes(content)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
