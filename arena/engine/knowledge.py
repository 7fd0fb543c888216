"""What a seat can work out from the events it has seen."""

from collections import Counter
from collections.abc import Iterable

from arena.engine.cards import DECK, Card, Color, Symbol
from arena.engine.events import Event, EventKind

_WHOLE_DECK = Counter(DECK)
# An enum is slow to give up a member.
_DREW, _TOOK_PENALTY, _TURNED_UP = EventKind.DREW, EventKind.TOOK_PENALTY, EventKind.TURNED_UP
_RESHUFFLED, _SWAPPED, _ROTATED = EventKind.RESHUFFLED, EventKind.SWAPPED, EventKind.ROTATED
_REVERSE = Symbol.REVERSE


class Knowledge:
    """One seat's memory of a round, fed with events as that seat sees them."""

    def __init__(self, seats: int) -> None:
        self.discards: list[Card] = []
        self.known: list[list[Card]] = [[] for _ in range(seats)]  # cards each seat surely holds
        self.lacks: list[set[Color]] = [set() for _ in range(seats)]
        self.buried: list[Card] = []  # wilds under the first pile, from the top down
        self.reshuffled: Counter[Card] | None = None  # all that the current pile can hold
        self.last_player = 0
        self.color: Color | None = None
        self.previous_color: Color | None = None
        self._direction = 1
        self._not_discarded = dict(_WHOLE_DECK)

    def learn(self, events: Iterable[Event]) -> None:
        for event in events:
            kind, seat = event.kind, event.seat
            if event.card:
                self._card_shown(event, event.card)
            elif kind is _DREW or kind is _TOOK_PENALTY:
                self._cards_drawn(event)
            elif kind is _RESHUFFLED:
                self.reshuffled = Counter(self.discards[:-1])
                self.discards, self.buried = self.discards[-1:], []
                self._not_discarded = dict(_WHOLE_DECK - Counter(self.discards))
            elif kind is _SWAPPED and event.other is not None:
                order = list(range(len(self.known)))
                order[seat], order[event.other] = event.other, seat
                self._hands_moved(order)
            elif kind is _ROTATED:
                seats = len(self.known)
                self._hands_moved([(s - self._direction) % seats for s in range(seats)])
            elif event.cards:
                holder = seat if event.other is None else event.other
                self.known[holder] = list(event.cards)
                self.lacks[holder] = set(Color) - {card.color for card in event.cards}

    def unseen(self, hand: Iterable[Card]) -> Counter[Card]:
        """The cards in other hands or the draw pile."""
        left = self._not_discarded.copy()
        for card in hand:
            _remove_one(left, card)
        unseen: Counter[Card] = dict.__new__(Counter)  # its own __init__ costs more than all else
        dict.update(unseen, left)
        return unseen

    def _card_shown(self, event: Event, card: Card) -> None:
        if event.color is None:
            self.buried.append(card)
            return
        self.discards.append(card)
        _remove_one(self._not_discarded, card)
        self.previous_color, self.color = self.color, event.color
        if event.number:  # only in the made-up past of a position that was read from text
            self._direction = event.number
        elif card.symbol is _REVERSE:
            self._direction = -self._direction
        if event.kind is _TURNED_UP:
            return
        self.last_player = event.seat
        if card in self.known[event.seat]:
            self.known[event.seat].remove(card)

    def _cards_drawn(self, event: Event) -> None:
        self.known[event.seat] += event.cards
        if event.cards and self.reshuffled is not None:
            self.reshuffled -= Counter(event.cards)
        # New cards may be of any colour, so only the latest sign of a gap still counts.
        chose_to_draw = event.kind is _DREW
        self.lacks[event.seat] = {self.color} if chose_to_draw and self.color else set()

    def _hands_moved(self, came_from: list[int]) -> None:
        self.known = [self.known[seat] for seat in came_from]
        self.lacks = [self.lacks[seat] for seat in came_from]


def _remove_one(counts: dict[Card, int], card: Card) -> None:
    if left := counts[card] - 1:
        counts[card] = left
    else:
        del counts[card]
