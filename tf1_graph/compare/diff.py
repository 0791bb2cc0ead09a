"""Finds the first difference between two traces, in one pass over each.

The updates of the two runs are matched one for one. Each value that the reference fetched must turn up in
the candidate around the same update; whatever else the candidate reads is passed over.
"""

import math
from itertools import starmap
from operator import eq

from tf1_graph.compare.doubts import Doubts
from tf1_graph.compare.outcome import Difference, Outcome, Place
from tf1_graph.compare.pairing import Pairing, both, pair, same_name, same_shape
from tf1_graph.compare.runs import WINDOW, Candidate, Offer, Run
from tf1_graph.compare.tolerance import Judge, Pair, Tolerances, step_length
from tf1_graph.compare.traces import Call, Fetch, Trace, Value, Variable


class _Differs(Exception):
    def __init__(self, difference: Difference) -> None:
        self.difference = difference


class Comparison:
    def __init__(
        self, reference: Trace, candidate: Trace, tolerances: Tolerances, reads: bool = True
    ) -> None:
        self._ours, self._theirs = Run(reference), Candidate(candidate)
        self._judge = Judge(tolerances)
        self._doubts = Doubts(self._judge)
        self._unseen_updates = 0  # through kinks, since the large variables were last compared
        self._reads = reads
        self._outcome = Outcome(str(candidate.path))
        self.pairing: Pairing = {}
        self._before: dict[Variable, Pair] = {}  # when each pair was last compared
        self._other_starts: dict[Variable, Difference] = {}  # which count once the variable is trained
        self._feeds_differ: str | None = None
        self._counterparts: dict[Fetch, Fetch] = {}
        self._passed_over: Difference | None = None  # the first value that may have been meant to match
        self._random_op: str | None = None

    def outcome(self) -> Outcome:
        outcome = self._outcome
        try:
            self._compare()
        except _Differs as differs:
            found = outcome.difference = self._doubts.settle() or differs.difference
            found.feeds_differ, found.random_op = found.feeds_differ or self._feeds_differ, self._random_op
            found.starts_differ = [*map(str, self._other_starts)]
        outcome.drift = self._judge.drift
        return outcome

    def _compare(self) -> None:
        ours, theirs, outcome = self._ours, self._theirs, self._outcome
        for call in ours.trace.calls():
            outcome.calls += 1
            if call.site.kind == "update" or (call.site.kind == "read" and self._reads):
                self._random_op = self._random_op or call.site.random
            if call.site.kind == "update":
                self._compare_update(call)
            else:
                ours.apply(call)
                self._compare_values(call, 2 * outcome.updates + 1)
        extra = theirs.go_to_update()
        self._compare_starts()
        if ours.trace.failure:
            raise _Differs(Difference("unfinished", f"the reference is unfinished: {ours.trace.failure}"))
        if extra:
            what = f"an extra call: it trains on after the reference's {outcome.updates} updates"
            raise _Differs(Difference("extra", what, outcome.updates + 1, Place.of(extra)))
        self._require_finished(None)
        last = {
            one: (value, theirs.trace.last.get(self.pairing[one]))
            for one, value in ours.trace.last.items()
            if one in self.pairing
        }
        self._compare_steps(
            {one: (a, b) for one, (a, b) in last.items() if b}, None, theirs.newest, kinks=True
        )
        self._settle_doubts()
        self._compare_untrained()

    # Variables.

    def _compare_starts(self) -> None:
        ours, theirs = self._ours, self._theirs
        if not (ours.started or theirs.started):
            return
        taken = set(self.pairing.values())

        def same_start(one: Variable, other: Variable) -> bool:
            return same_shape(one, other) and self._judge.agrees(ours.values[one], theirs.values[other])

        new = [one for one in ours.values if one.trainable and one not in self.pairing]
        free = [other for other in theirs.values if other.trainable and other not in taken]
        rules = [both(same_name, same_start), same_start, both(same_name, same_shape), same_shape, same_name]
        self.pairing.update(pair(new, free, [*rules, lambda one, other: len(new) == len(free)]))
        differing = []
        for one, other in self.pairing.items():
            if one in ours.started or other in theirs.started or one in new:
                values = self._before[one] = ours.values[one], theirs.values[other]
                self._other_starts.pop(one, None)
                if not self._judge.agrees(*values, one if one not in new else None):
                    found = self._differing(one, values, ours.started.get(one), theirs.started.get(other))
                    if found.kind == "value":
                        found.kind, found.what = "start", f"{one} starts from another value"
                    self._other_starts[one] = found
                    differing.append(one)
        ours.started.clear()
        theirs.started.clear()
        # A constant of one program, such as a rate, may be a variable in the other.
        for one in differing:
            if same_name(one, self.pairing[one]):
                raise _Differs(self._other_starts[one])

    def _compare_update(self, call: Call) -> None:
        ours, theirs, outcome = self._ours, self._theirs, self._outcome
        twin = theirs.go_to_update()
        self._compare_starts()
        outcome.updates += 1
        if twin is None:
            self._require_finished(call)
            what = (
                f"a missing call: it stops after {outcome.updates - 1} updates, and the reference trains on"
            )
            raise _Differs(Difference("missing", what, outcome.updates, None, Place.of(call)))
        for one in call.changes if self._other_starts else ():
            if one in self._other_starts:
                raise _Differs(self._other_starts[one])
        self._random_op = self._random_op or twin.site.random
        self._compare_feeds(call, twin)
        ours.apply(call)
        theirs.apply(twin)
        theirs.pass_update()
        self._compare_values(call, 2 * outcome.updates, twin)
        for one in call.changes:
            if one.trainable and one not in self.pairing and one not in ours.started:
                what = f"it has no variable like {one}, of shape {list(one.shape)}"
                raise _Differs(
                    Difference("shape", what, outcome.updates, Place.of(twin), Place.of(call), str(one))
                )
        now = self._changed_pairs(call, twin)
        self._judge_update(now, call, twin)
        if any(value.form == "sums" for value, _ in now.values()):
            self._settle_doubts()
        else:
            self._unseen_updates += call.site.kinks

    def _judge_update(self, now: dict[Variable, Pair], call: Call, twin: Call) -> None:
        if all(starmap(eq, now.values())):  # as for most correct programs, and far cheaper to judge
            self._judge.accept_equal(now)
            self._before.update(now)
            return
        try:
            self._compare_steps(now, call, twin, call.site.kinks)
        except _Differs:
            if not self._pair_again(call, twin):
                raise
            self._compare_steps(self._changed_pairs(call, twin), call, twin, call.site.kinks)

    def _changed_pairs(self, call: Call, twin: Call) -> dict[Variable, Pair]:
        ours, theirs = self._ours.values, self._theirs.values
        return {
            one: (call.changes.get(one) or ours[one], twin.changes.get(other) or theirs[other])
            for one, other in self.pairing.items()
            if (one in call.changes or other in twin.changes) and one not in self._other_starts
        }

    def _compare_steps(
        self, now: dict[Variable, Pair], call: Call | None, twin: Call | None, kinks: bool
    ) -> None:
        judge, before = self._judge, self._before
        longest = max([step_length(before[one][0], pair[0]) for one, pair in now.items()], default=0.0)
        for one, values in now.items():
            if not judge.step_agrees(
                one, before[one], values, longest, kinks and not self._feeds_parted_at(twin)
            ):
                raise _Differs(self._differing(one, values, call, twin))
        was_lost = judge.is_lost()
        judge.accept(now, longest)
        before.update(now)
        if judge.is_lost() and not was_lost:
            self._outcome.remarks.append(
                f"By call {self._outcome.calls}, training had amplified rounding to {judge.drift:.0%} of a"
                " variable. After that, only large changes can show."
            )

    def _pair_again(self, call: Call, twin: Call) -> bool:
        """Variables that were equal until now, such as two that start at 0, may have been mixed up."""
        judge, before, pairing = self._judge, self._before, self.pairing
        now = self._changed_pairs(call, twin)
        owners = {pairing[one]: one for one in now}

        def fits(one: Variable, other: Variable) -> bool:
            owner = owners[other]
            return judge.agrees(before[one][0], before[owner][1]) and judge.agrees(now[one][0], now[owner][1])

        again = pair(now, owners, [lambda one, other: other is pairing[one] and fits(one, other), fits])
        if len(again) < len(now) or again.items() <= pairing.items():
            return False
        before.update({one: (before[one][0], before[owners[other]][1]) for one, other in again.items()})
        pairing.update(again)
        return True

    def _compare_untrained(self) -> None:
        """Moving averages and the like, where both programs chose one name for them."""
        ours, theirs = ({**run.values, **run.trace.last} for run in (self._ours, self._theirs))
        trained = {one.name for one in ours if one.trainable}
        by_name = {(other.name, other.shape): other for other in theirs if not other.trainable}
        for one, value in ours.items() if self._reads else ():
            other = by_name.get((one.name, one.shape))
            is_slot = one.name.rpartition("/")[0] in trained  # an optimizer's, which shows in the steps
            is_comparable = other and not (one.trainable or is_slot) and same_name(one, other)
            if other and is_comparable and not self._judge.agrees(value, theirs[other], one):
                raise _Differs(self._differing(one, (value, theirs[other]), None, self._theirs.newest))

    # Feeds and fetches.

    def _compare_feeds(self, call: Call, twin: Call) -> None:
        if self._feeds_differ is None and call.feeds != twin.feeds and (name := _other_feed(call, twin)):
            self._feeds_differ = f"{name}, from call {twin.number}"
            if self._judge.is_lost():
                what = f"it is fed another {name}"
                raise _Differs(
                    Difference("feeds", what, self._outcome.updates, Place.of(twin), Place.of(call), name)
                )

    def _feeds_parted_at(self, twin: Call | None) -> bool:
        """Feeds that were equal until an update leave no room to blame rounding for it."""
        return bool(
            self._feeds_differ
            and twin
            and self._outcome.updates > 1
            and self._feeds_differ.endswith(f" {twin.number}")
        )

    def _compare_values(self, call: Call, turn: int, twin: Call | None = None) -> None:
        for fetch, value in zip(call.site.fetches, call.values, strict=True) if self._reads else ():
            if not self._find(call, fetch, value, turn):
                found = self._explain_absence(call, fetch, value, turn, twin)
                if not (self._may_have_tipped_unseen() and self._doubts.hold(fetch, found)):
                    raise _Differs(found)
                self._passed_over = None
        if twin:
            self._passed_over = None

    def _may_have_tipped_unseen(self) -> bool:
        has_large = any(self._ours.values[one].form == "sums" for one in self.pairing)
        return bool(has_large and self._unseen_updates and self._judge.drift and not self._feeds_differ)

    def _settle_doubts(self) -> None:
        self._unseen_updates = 0
        if found := self._doubts.settle():
            raise _Differs(found)

    def _find(self, call: Call, fetch: Fetch, value: Value, turn: int) -> bool:
        expected = self._counterparts.get(fetch)
        skipped: list[tuple[Offer, int]] = []
        for offer in self._theirs.offers_near(turn):
            for at in offer.left:
                other = offer.call.site.fetches[at]
                if self._judge.agrees(value, offer.call.values[at], fetch):
                    offer.left.remove(at)
                    if len(self._counterparts) < 10_000:
                        self._counterparts[fetch] = other
                    for earlier, place in skipped:  # values of one tensor come in order
                        if earlier.call.feeds == offer.call.feeds and earlier.turn == offer.turn:
                            earlier.left.remove(place)
                    return True
                if other == expected and offer.turn == turn:
                    skipped = [*skipped[-WINDOW:], (offer, at)]
                    self._passed_over = self._passed_over or self._differing(
                        fetch, (value, offer.call.values[at]), call, offer.call
                    )
        return False

    def _explain_absence(
        self, call: Call, fetch: Fetch, value: Value, turn: int, twin: Call | None
    ) -> Difference:
        offers = [(offer, at) for offer in self._theirs.offers_near(turn) for at in offer.left]
        if twin is None:
            self._compare_starts()
        if self._other_starts and self._outcome.updates <= 1 and twin is None:
            return next(iter(self._other_starts.values()))
        if self._passed_over:
            return self._passed_over

        def likeness(entry: tuple[Offer, int]) -> tuple[bool, ...]:
            offer, at = entry
            other = offer.call.site.fetches[at]
            named = other == self._counterparts.get(fetch) or bool(fetch.label and other.label == fetch.label)
            return (
                offer.turn == turn,
                named,
                offer.call.values[at].shape == value.shape,
                other.name == fetch.name,
            )

        offers = [entry for entry in offers if entry[0].turn == turn or likeness(entry)[1]]
        if offers:
            offer, at = max(offers, key=likeness)
            return self._differing(fetch, (value, offer.call.values[at]), call, offer.call)
        if not self._theirs.next_update:
            self._require_finished(call)
        what = f"a missing call: it never fetches {fetch} here"
        place = Place.of(twin or self._theirs.newest)
        return Difference("missing", what, self._outcome.updates, place, Place.of(call), str(fetch), value)

    # Findings.

    def _require_finished(self, call: Call | None) -> None:
        if failure := self._theirs.trace.failure:
            newest = self._theirs.newest
            what = f"the run is unfinished after {newest.number if newest else 0} calls: {failure}"
            raise _Differs(Difference("unfinished", what, self._outcome.updates, None, Place.of(call)))

    def _differing(
        self, what: Fetch | Variable, values: Pair, call: Call | None, twin: Call | None
    ) -> Difference:
        ours, theirs = values
        if ours.shape != theirs.shape:
            kind, text = "shape", f"has the shape {list(theirs.shape)}, not {list(ours.shape)}"
        elif all(map(math.isfinite, ours.numbers)) and not all(map(math.isfinite, theirs.numbers)):
            kind, text = "nan", "has NaN or an infinity"
        else:
            kind, text = "value", "differs"
        found = Difference(
            kind, f"{what} {text}", self._outcome.updates, Place.of(twin), Place.of(call), str(what), *values
        )
        if call and twin and not self._feeds_differ and (name := _other_feed(call, twin)):
            found.feeds_differ = f"{name}, from call {twin.number}"
        return found


def _other_feed(call: Call, twin: Call) -> str | None:
    """The first of the reference's feeds that the candidate was not given, if it is fed at all."""
    feeds = zip(call.site.feeds, call.feeds, strict=True) if twin.feeds else ()
    return next((name for name, digest in feeds if digest not in twin.feeds), None)
