"""One decision as a bot sees it. Fields are decoded only when they are read."""

from collections import Counter

from arena.engine import Card, Color, Decision, Event, Move, Rules, View
from arena.engine.cards import CARDS, cards_of, cards_text
from arena.engine.knowledge import Knowledge
from arena.protocol import decode
from arena.protocol.v1 import packed_pb2

_COLORS = {int(color): color for color in Color}
_DECISIONS = {int(decision): decision for decision in Decision}


class Call:
    """What the turns of one request share, and what they add to its reply."""

    def __init__(self, request: packed_pb2.Request) -> None:
        self.rules = decode.rules(request.rules)
        self.seat, self.seats = request.seat, request.seats
        clock = request.clock if request.HasField("clock") else None
        self.time_left = clock.remaining if clock else float("inf")
        self.increment = clock.increment if clock else float("inf")
        self.notes: dict[Turn, str] = {}
        self.silent: set[Turn] = set()


class RoundMemory:
    """The events of one round so far, and what has been worked out from them."""

    __slots__ = ("events", "knowledge", "learned")

    def __init__(self) -> None:
        self.events: list[bytes] = []
        self.knowledge: Knowledge | None = None
        self.learned = 0


class Turn:
    """A seat's view of the table, with the moves it may make in `legal`."""

    __slots__ = ("_call", "_events_so_far", "_memory", "_wire", "legal")

    def __init__(self, wire: packed_pb2.Turn, call: Call, memory: RoundMemory) -> None:
        self.legal: tuple[Move, ...] = decode.moves(wire.legal)
        self._wire = wire
        self._call = call
        self._memory = memory
        memory.events += wire.events[:]
        self._events_so_far = len(memory.events)

    @property
    def decision(self) -> Decision:
        return _DECISIONS[self._wire.decision]

    @property
    def plays(self) -> list[Move]:
        """The legal moves that put a card down."""
        return [move for move in self.legal if move.card]

    @property
    def hand(self) -> tuple[Card, ...]:
        return cards_of(self._wire.hand)

    @property
    def top(self) -> Card:
        return CARDS[self._wire.top]

    @property
    def color(self) -> Color:
        """The colour in force, which a wild on top has named."""
        return _COLORS[self._wire.color]

    @property
    def rules(self) -> Rules:
        return self._call.rules

    @property
    def seat(self) -> int:
        return self._call.seat

    @property
    def seats(self) -> int:
        return self._call.seats

    @property
    def direction(self) -> int:
        """1 when play runs towards higher seats, otherwise -1."""
        return 1 if self._wire.clockwise else -1

    @property
    def next_seat(self) -> int:
        return (self.seat + self.direction) % self.seats

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        return tuple(self._wire.hand_sizes)

    @property
    def draw_pile_size(self) -> int:
        return self._wire.draw_pile_size

    @property
    def pending_draw(self) -> int:
        return self._wire.pending_draw

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(self._wire.scores)

    @property
    def round(self) -> int:
        return self._wire.round

    @property
    def turn_number(self) -> int:
        return self._wire.turn_number

    @property
    def time_left(self) -> float:
        """CPU seconds on the clock when this call began, for all tables together."""
        return self._call.time_left

    @property
    def increment(self) -> float:
        """CPU seconds that each decision adds. Stay under it on average and the clock lasts."""
        return self._call.increment

    @property
    def events(self) -> tuple[Event, ...]:
        """What happened since this seat was last asked."""
        return tuple(map(decode.event, self._wire.events))

    @property
    def history(self) -> tuple[Event, ...]:
        """The whole round so far."""
        return tuple(map(decode.event, self._memory.events[: self._events_so_far]))

    def unseen(self) -> Counter[Card]:
        """The cards that are in other hands or the draw pile."""
        return self._knowledge().unseen(self.hand)

    def lacks(self, seat: int) -> frozenset[Color]:
        """Colours that `seat` has shown it lacks, by drawing instead of playing or by a challenge.

        It is evidence and no proof: a seat may draw although it could play.
        """
        return frozenset(self._knowledge().lacks[seat])

    def view(self) -> View:
        """The same turn for `arena.engine.sample_round`."""
        return View(**{name: getattr(self, name) for name in View.__dataclass_fields__})

    def note(self, text: object) -> None:
        """Attach up to 200 characters to this move, for its owner to read in the replay."""
        self._call.notes[self] = str(text)[:200].encode(errors="replace").decode()

    def skip_uno_call(self) -> None:
        """Do not call UNO with this move."""
        self._call.silent.add(self)

    def _knowledge(self) -> Knowledge:
        memory = self._memory
        if memory.knowledge is None or memory.learned > self._events_so_far:
            memory.knowledge, memory.learned = Knowledge(self.seats), 0
        news = memory.events[memory.learned : self._events_so_far]
        memory.knowledge.learn(map(decode.event, news))
        memory.learned = self._events_so_far
        return memory.knowledge

    def __repr__(self) -> str:
        return (
            f"<Turn: seat {self.seat}, {self.decision}, top {Move.play(self.top, self.color)}, "
            f"hand {cards_text(self.hand)}, legal {' '.join(map(str, self.legal))}>"
        )
