"""A round as its users see it: cards, moves and events, built on demand from a position."""

from collections.abc import Sequence

from arena.engine import log, turns
from arena.engine.cards import CARDS, DECK, Card, Color, cards_of
from arena.engine.codes import CARD_OF, COLOR_OF, MAY_SWAP, PLACE_OF
from arena.engine.events import Event
from arena.engine.moves import MOVES, Decision, Move
from arena.engine.notation import position_text, read_position
from arena.engine.position import Position
from arena.engine.refusals import refusal
from arena.engine.rules import Rules
from arena.engine.shuffle import seed_key, shuffled
from arena.engine.tape import Tape
from arena.engine.view import View

_DECK = bytes(DECK)
_CODES: dict[object, int] = {code: code for code in MOVES}
_COLORS = {int(color): color for color in Color}
_DECISIONS = {int(decision): decision for decision in Decision}
_LEGAL: dict[int, tuple[Move, ...]] = {0: ()}
_MOVES_OF = {
    1 << place: tuple(move for move in Move if PLACE_OF[move] == place) for place in range(1, 62)
}
_MOST_REMEMBERED = 20_000


class Round:
    """One deal played out. `to_move` faces `decision` and picks from `legal` until `over`.

    A stacked `deck` lists each hand in turn, then the pile from the top.
    """

    __slots__ = ("_events", "_position", "_read_to")

    def __init__(
        self,
        rules: Rules,
        seats: int,
        seed: int | bytes = 0,
        *,
        dealer: int = -1,
        deck: Sequence[Card] | None = None,
    ) -> None:
        key = seed if isinstance(seed, bytes) else seed_key(seed)
        self._position = Position(rules, seats, key)
        self._events: list[Event] = []
        self._read_to = 0  # of the position's log
        if deck is not None and sorted(deck) != list(DECK):
            raise ValueError("a stacked deck must hold exactly the 108 cards")
        cards = shuffled(_DECK, key) if deck is None else bytearray(deck)
        turns.deal(self._position, cards, dealer % seats)

    @staticmethod
    def parse(text: str, seed: int = 0) -> "Round":
        """Reads what `text()` prints. The seed shuffles the cards that it leaves out."""
        return round_at(*read_position(text, seed_key(seed)))

    def text(self) -> str:
        """The position on one line, hidden cards and all, but without its past."""
        return position_text(self._position)

    @property
    def _key(self) -> bytes:
        return self._position.key

    @property
    def rules(self) -> Rules:
        return self._position.rules

    @property
    def seats(self) -> int:
        return self._position.seats

    @property
    def to_move(self) -> int:
        return self._position.to_move

    @property
    def decision(self) -> Decision:
        return _DECISIONS[self._position.decision]

    @property
    def legal(self) -> tuple[Move, ...]:
        offered = self._position.offered
        if not offered & MAY_SWAP:
            return _moves_in(offered)
        tape = Tape(16)
        self._position.write_legal(tape)
        return tuple(map(MOVES.__getitem__, tape.written()))

    @property
    def direction(self) -> int:
        return self._position.direction

    @direction.setter
    def direction(self, direction: int) -> None:
        self._position.direction = 1 if direction > 0 else -1

    @property
    def pending_draw(self) -> int:
        return self._position.pending_draw

    @pending_draw.setter
    def pending_draw(self, cards: int) -> None:
        self._position.pending_draw = cards

    @property
    def turn_number(self) -> int:
        return self._position.turn_number

    @turn_number.setter
    def turn_number(self, number: int) -> None:
        self._position.turn_number = number

    @property
    def over(self) -> bool:
        return self._position.winner >= 0

    @property
    def stopped(self) -> bool:
        return self._position.stopped

    @property
    def winner(self) -> int | None:
        return self._position.winner if self._position.winner >= 0 else None

    @property
    def top(self) -> Card:
        return CARDS[CARD_OF[self._position.face]]

    @property
    def color(self) -> Color:
        return _COLORS[COLOR_OF[self._position.face]]

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        return tuple([self._position.hand(seat).size for seat in range(self._position.seats)])

    @property
    def hand_points(self) -> tuple[int, ...]:
        return tuple([self._position.hand(seat).points() for seat in range(self._position.seats)])

    @property
    def draw_pile(self) -> tuple[Card, ...]:
        """From the top down."""
        return cards_of(self._position.pile[: self._position.pile_size][::-1])

    @property
    def discards(self) -> tuple[Card, ...]:
        """From the bottom up, ending with the top card."""
        return cards_of(self._position.discards[: self._position.discarded])

    @property
    def history(self) -> tuple[Event, ...]:
        """Every event so far, with all hidden cards shown."""
        log.read_events(self._position, self._read_to, self._events)
        self._read_to = self._position.log.size
        return tuple(self._events)

    def hand(self, seat: int) -> tuple[Card, ...]:
        return cards_of(self._position.hand(seat).cards())

    def view(self, seat: int) -> View:
        deciding = seat == self.to_move and not self.over
        return View(
            rules=self.rules,
            seat=seat,
            hand=self.hand(seat),
            hand_sizes=self.hand_sizes,
            top=self.top,
            color=self.color,
            direction=self.direction,
            draw_pile_size=self._position.pile_size,
            pending_draw=self.pending_draw,
            turn_number=self.turn_number,
            decision=self.decision if deciding else None,
            legal=self.legal if deciding else (),
            history=tuple([event.seen_by(seat) for event in self.history]),
        )

    def copy(self) -> "Round":
        twin = round_at(self._position.copy(), self._events)
        twin._read_to = self._read_to  # noqa: SLF001
        return twin

    def apply(self, move: Move, call_uno: bool = True) -> None:
        """Make `move` for `to_move`, or raise `IllegalMoveError` and change nothing."""
        code = move if type(move) is Move else _code_of(move)
        if not self._position.allows(code):
            raise refusal(self.view(self.to_move), move)
        turns.apply(self._position, code, call_uno)

    def __repr__(self) -> str:
        state = f"won by seat {self.winner}" if self.over else f"seat {self.to_move} to move"
        return f"<Round: top {MOVES[self._position.face]}, hands of {self.hand_sizes}, {state}>"


def _code_of(move: object) -> int:
    try:
        return _CODES[move]
    except (KeyError, TypeError):
        return 0


def _moves_in(offered: int) -> tuple[Move, ...]:
    """Most new offers are a known one and one more card."""
    # A dict looks at a key's low bits first, and those alone would be the red cards.
    key = offered ^ offered >> 15 ^ offered >> 30 ^ offered >> 45
    moves = _LEGAL.get(key)
    if moves is None:
        rest = offered & offered - 1
        moves = _MOVES_OF[offered ^ rest] + _moves_in(rest)
        if len(_LEGAL) < _MOST_REMEMBERED:
            _LEGAL[key] = moves
    return moves


def round_at(position: Position, past: Sequence[Event]) -> Round:
    """`past` comes before the events of the position's own log."""
    state = Round.__new__(Round)
    state._position, state._events, state._read_to = position, list(past), 0  # noqa: SLF001
    return state


def position_of(state: Round) -> Position:
    """For the arena's own fast paths. It is live: a move on either shows in both."""
    return state._position  # noqa: SLF001
