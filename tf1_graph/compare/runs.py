"""Where a comparison stands in each of its two traces."""

from collections import deque
from collections.abc import Iterator

from tf1_graph.compare.traces import Call, Trace, Value, Variable

WINDOW = 32  # how many of the candidate's calls stay on offer, for reads that come in another order


class Run:
    """One side's variables, as of the calls that have been applied."""

    def __init__(self, trace: Trace) -> None:
        self.trace = trace
        self.values: dict[Variable, Value] = {}
        self.started: dict[Variable, Call] = {}  # since the last update

    def apply(self, call: Call) -> None:
        for variable, value in call.changes.items():
            if call.site.kind == "init" or variable not in self.values:
                self.started[variable] = call
            self.values[variable] = value


class Offer:
    """A call of the candidate, with the positions of the values that nothing has matched yet."""

    def __init__(self, call: Call, turn: int) -> None:
        self.call, self.turn, self.left = call, turn, [*range(len(call.values))]


class Candidate(Run):
    """Reads ahead as far as the next update. Update n has the turn 2n, and the reads after it 2n + 1."""

    def __init__(self, trace: Trace) -> None:
        super().__init__(trace)
        self._calls = trace.calls()
        self._turn = 1
        self.offers: deque[Offer] = deque(maxlen=WINDOW)
        self.next_update: Call | None = None
        self.newest: Call | None = None

    def advance(self) -> Offer | None:
        call = None if self.next_update else next(self._calls, None)
        if call is None:
            return None
        self.newest = call
        if call.site.kind == "update":
            self.next_update = call
        else:
            self.apply(call)
        offer = Offer(call, self._turn + (call is self.next_update))
        if call.values:
            self.offers.append(offer)
        return offer

    def go_to_update(self) -> Call | None:
        while self.advance():
            pass
        return self.next_update

    def pass_update(self) -> None:
        self.next_update = None
        self._turn += 2

    def offers_near(self, turn: int) -> Iterator[Offer]:
        offers = self.offers
        while offers and (offers[0].turn < turn - 1 or not offers[0].left):
            offers.popleft()
        yield from [offer for offer in offers if offer.turn <= turn + 1]
        while (offer := self.advance()) and offer.turn <= turn + 1:
            yield offer
