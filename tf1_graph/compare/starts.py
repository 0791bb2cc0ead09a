"""Works out how to give a candidate the reference's initial values."""

import itertools
from collections import Counter
from typing import Any

from tf1_graph.compare.pairing import MAX_PAIRINGS, possible_pairings
from tf1_graph.compare.traces import Trace, Variable
from tf1_graph.errors import InputError


class Starts:
    """The initial values of the variables that a run trains, or draws at random.

    Any other is a setting, such as a rate, and to hand it over would hide a wrong one.
    """

    def __init__(self, trace: Trace) -> None:
        trained: set[Variable] = set()
        updates = self.updates_to_see_all = 0
        for call in trace.calls():
            if call.site.kind == "update":
                updates += 1
                if not trained.issuperset(call.changes):
                    trained.update(call.changes)
                    self.updates_to_see_all = updates
        self.trace = trace
        floats = [one for one in trace.variables.values() if one.trainable and one.dtype.startswith("float")]
        self.variables = [one for one in floats if one in trained or one in trace.last or one.is_random]
        self._settings = [one for one in floats if one not in self.variables]

    def require_whole(self) -> None:
        for variable in self.variables:
            if variable not in self.trace.starts:
                raise InputError(
                    f"{self.trace.path} lacks the initial value of {variable}, which --same-start needs;"
                    " record it with --full-start, or give the program in its place"
                )

    def ways_to_hand_over(self, other: "Starts") -> list[dict[int, list[Any]]]:
        """Each has the values by the other's variable numbers. More than MAX_PAIRINGS means many more."""
        values = {**self.trace.starts, **other.trace.starts}
        firsts = {variable: hash(arrays[0].tobytes()) for variable, arrays in values.items()}
        # One that it fails to train should show at its first update, and not as another start.
        lacking = Counter(one.shape for one in self.variables) - Counter(one.shape for one in other.variables)
        takers = other.variables + [one for one in other._settings if one.shape in lacking]
        pairings = possible_pairings(self.variables, takers, lambda one: firsts.get(one, one))
        return [
            {theirs.number: values[ours] for ours, theirs in pairing.items()}
            for pairing in itertools.islice(pairings, MAX_PAIRINGS + 1)
        ]
