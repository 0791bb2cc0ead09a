"""Which of the candidate's variables stands for which of the reference's."""

import itertools
import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator

from tf1_graph.compare.traces import Variable

Pairing = dict[Variable, Variable]  # from the reference's to the candidate's
Rule = Callable[[Variable, Variable], bool]
MAX_PAIRINGS = 6  # as many as are worth a run each
_DEFAULT_NAME = re.compile(r"(.*/)?[vV]ariable(_\d+)?")


def _names(variable: Variable) -> set[str]:
    chosen = [] if _DEFAULT_NAME.fullmatch(variable.name) else [variable.name]
    return {name.lower() for name in (*chosen, variable.label) if name}


def same_name(ours: Variable, theirs: Variable) -> bool:
    return bool(_names(ours) & _names(theirs))


def same_shape(ours: Variable, theirs: Variable) -> bool:
    return ours.shape == theirs.shape


def pair(ours: Iterable[Variable], theirs: Iterable[Variable], rules: Iterable[Rule]) -> Pairing:
    """Each rule in turn pairs those that are left, in their order."""
    left, free = [*ours], [*theirs]
    pairing: Pairing = {}
    for rule in rules:
        for variable in left:
            if partner := next((other for other in free if rule(variable, other)), None):
                pairing[variable] = partner
                free.remove(partner)
        left = [variable for variable in left if variable not in pairing]
    return pairing


def both(*rules: Rule) -> Rule:
    return lambda one, other: all(rule(one, other) for rule in rules)


def possible_pairings(
    ours: list[Variable], theirs: list[Variable], start: Callable[[Variable], Hashable]
) -> Iterator[Pairing]:
    """The ways to hand out the starts of `ours`, likeliest first. One alone means that there is no doubt.

    Variables of one shape are told apart by a start or a name that only two of them share. Where all start
    alike, as biases do, it does not matter which gets which.
    """

    def only(rule: Rule) -> Rule:
        rule = both(same_shape, rule)
        return lambda one, other: (
            rule(one, other)
            and sum(rule(rival, other) for rival in ours) + sum(rule(one, rival) for rival in theirs) == 2
        )

    settled = pair(ours, theirs, [only(lambda one, other: start(one) == start(other)), only(same_name)])
    groups: dict[Hashable, tuple[list[Variable], list[Variable]]] = defaultdict(lambda: ([], []))
    for side, variables in enumerate((ours, theirs)):
        for variable in variables:
            if variable not in (settled.values() if side else settled):
                groups[variable.shape][side].append(variable)
    choices = [_orders(*group, start) for group in groups.values()]
    for chosen in itertools.product(*choices):
        yield {**settled, **{one: other for part in chosen for one, other in part}}


def _orders(
    ours: list[Variable], theirs: list[Variable], start: Callable[[Variable], Hashable]
) -> list[list[tuple[Variable, Variable]]]:
    if len(theirs) < len(ours) or (len(theirs) == len(ours) and len({*map(start, ours)}) <= 1):
        return [[*zip(ours, theirs, strict=False)]]
    orders = itertools.islice(itertools.permutations(theirs, len(ours)), MAX_PAIRINGS + 1)
    return [[*zip(ours, order, strict=True)] for order in orders]
