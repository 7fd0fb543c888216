"""What the network is told: the table after each move, with the colours in a standard order."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from arena.sdk import Card, Event, EventKind, Move

Array = NDArray[Any]
HOARD = 11  # cards, from which it no longer draws by choice; more would make for very long games
_ANY = 99
_PLAYS = (EventKind.TURNED_UP, EventKind.PLAYED, EventKind.JUMPED_IN)
_CHALLENGES = (EventKind.CHALLENGE_WON, EventKind.CHALLENGE_LOST)
# A seat's notes: how many of its cards could be wild, red, yellow, green or blue, and then these.
_NAMED, _DRAWS, _DOUBTS, _NOTES = 5, 6, 7, 8
# A sight: the copies of each card in the hand and in the discards, these, and four seats.
_SEATS, _COLOR, _TOP, _CLAIMED, _SUSPECT, _FEWEST, _FIRST_SEAT = range(110, 117)
_NUMBER, _SKIP, _REVERSE, _TWO, _WILD, _FOUR, _DRAW, _KEEP, _ACCEPT, _CHALLENGE = range(10)

_DECK = np.array([0, *([1] + [2] * 12) * 4, 4, 4], np.int8)
_CARD, _COLOR_OF, _KIND = np.zeros((3, 80), np.intp)
for _move in Move:
    _CARD[_move], _COLOR_OF[_move] = _move.card or 0, _move.color or 0
    _KIND[_move] = max(0, _move.card.symbol - 9) if _move.card else _move - Move.DRAW + _DRAW
_EYE = np.eye(10, dtype=np.float32)


class Memory:
    """What everyone at the table has seen of a round."""

    def __init__(self, seats: int) -> None:
        self.discards = bytearray(55)
        self.notes = [bytearray([_ANY] * 5 + [0] * 3) for _ in range(seats)]
        self.color = self.top = self.claimed = self.suspect = 0

    def learn(self, events: Iterable[Event]) -> None:
        for kind, seat, card, color, number, _, _ in events:
            notes = self.notes[seat]
            if kind in _PLAYS:
                if card and color:
                    self._played(notes, card, color)
            elif kind is EventKind.DREW:
                notes[:5] = [min(_ANY, could + 1) for could in notes[:5]]
                notes[0] = notes[self.color] = 1
                notes[_DRAWS] = min(notes[_DRAWS] + 1, 8)
            elif kind is EventKind.PASSED:
                notes[0] = notes[self.color] = 0
            elif kind is EventKind.TOOK_PENALTY:
                notes[:5] = [min(_ANY, could + number) for could in notes[:5]]
            elif kind in _CHALLENGES:
                notes[_DOUBTS] = 1
            elif kind is EventKind.RESHUFFLED:
                self.discards = bytearray(55)
                self.discards[self.top] = 1
            elif kind is EventKind.RECEIVED_HAND:
                notes[: _NAMED + 1] = [_ANY] * 5 + [0]

    def sight(self, hand: Iterable[int], sizes: Sequence[int], seat: int, direction: int) -> bytes:
        copies, seats = bytearray(55), len(sizes)
        for card in hand:
            copies[card] += 1
        fewest = min(sizes[:seat] + sizes[seat + 1 :])  # type: ignore[operator]
        copies += self.discards
        copies += bytes((seats, self.color, self.top, self.claimed, self.suspect, fewest))
        for steps in (1, 2 if seats > 2 else 1, -1, 0):
            other = (seat + steps * direction) % seats
            copies += self.notes[other]
            copies.append(sizes[other])
        return bytes(copies)

    def _played(self, notes: bytearray, card: Card, color: int) -> None:
        self.discards[card] += 1
        group = 0 if card.is_wild else color
        notes[group] = max(0, notes[group] - 1)
        if card.is_wild:
            self.claimed, self.suspect = self.color, notes[self.color]
            notes[self.color], notes[_NAMED] = 0, color
        elif color != self.color and self.color:
            notes[_NAMED] = color
        self.color, self.top = color, card


def options(legal: tuple[Move, ...], hand_size: int) -> tuple[Move, ...]:
    """The moves that the network chooses among. With none, it is a matter for house rules."""
    last = legal[-1]
    if last is Move.DRAW or last is Move.PASS:
        return legal[:-1] if hand_size >= HOARD else legal
    return legal if legal[0] is Move.ACCEPT else ()


def describe(sights: Sequence[bytes], moves: Sequence[Sequence[Move]]) -> Array:
    """A row for each move of each sight."""
    move = np.frombuffer(b"".join(map(bytes, moves)), np.uint8)
    seen = np.frombuffer(b"".join(sights), np.int8).reshape(len(sights), -1)
    seen = np.repeat(seen, [len(own) for own in moves], axis=0)
    each, card, kind = np.arange(len(move)), _CARD[move], _KIND[move]
    hidden = _DECK - seen[:, :55] - seen[:, 55:110]
    hand = seen[:, :55].copy()
    hand[each, card] -= 1
    before = seen[:, _COLOR] - 1
    color = np.where(card > 0, _COLOR_OF[move] - 1, before)
    top = np.where(card > 0, card, seen[:, _TOP])
    symbol, colored = (top - 1) % 13, top < Card.WILD
    seats = seen[:, _FIRST_SEAT:].reshape(-1, 4, _NOTES + 1)
    skips = (kind == _SKIP) | (kind == _TWO) | (kind == _FOUR)
    rival = seats[each, np.where(kind == _REVERSE, 2, skips)]  # who will answer it
    could = np.minimum(rival[:, :5], rival[:, _NOTES:]).astype(np.float32)

    # From here on the rows come last, where numpy sums over the small axes fastest.
    mine, theirs = (np.ascontiguousarray(c[:, 1:53].T).reshape(4, 13, -1) for c in (hand, hidden))
    wilds, fours = hand[:, Card.WILD], hand[:, Card.WILD_DRAW_FOUR]
    numbers, actions = _sum(mine[:, :10], 1), _sum(mine[:, 10:], 1)
    by_symbol, their_symbols, their_colors = _sum(mine, 0), _sum(theirs, 0), _sum(theirs, 1)
    their_wilds = hidden[:, Card.WILD] + hidden[:, Card.WILD_DRAW_FOUR]
    unseen = (_sum(their_colors, 0) + their_wilds + 1).astype(np.float32)
    share, in_force = their_colors / unseen, np.arange(4)[:, None] == color
    linked, length = mine * (by_symbol > mine), numbers + actions
    top_action = (np.arange(10, 13)[:, None] == symbol) & colored
    run = _run(mine[:, 10:] > 0, in_force, top_action)
    by_color = np.array(
        [
            numbers * np.float32(0.4),
            numbers == 0,
            length == 0,
            mine[:, 10] + mine[:, 11],
            mine[:, 12],
            _sum(linked[:, :10], 1) * np.float32(0.5),
            _sum(linked[:, 10:], 1),
            _sum(mine[:, :10] * (their_symbols[:10] - theirs[:, :10]), 1) * np.float32(0.08),
            share * 8 - 2,
            2 * (1 - share) ** could[:, 1:].T,
            np.arange(1, 5)[:, None] == rival[:, _NAMED],
            run,
        ],
        np.float32,
    )
    order = np.argsort(-(length + np.int16(200) * in_force), axis=0, kind="stable")
    size, chained = _sum(length, 0) + wilds + fours, _sum(actions * run, 0)
    stuck = _sum(numbers, 0) + wilds
    claimed = seen[:, _CLAIMED] - 1
    suspect = np.minimum(seen[:, _SUSPECT], seats[:, 2, _NOTES])
    facts = [
        *(np.minimum(count, 14) / np.float32(5) for count in (size, rival[:, _NOTES], stuck)),
        *(
            1 / np.maximum(count, np.float32(1))
            for count in (seats[:, 0, _NOTES], seen[:, _FEWEST])
        ),
        wilds,
        fours,
        fours > 0,
        np.minimum(chained, 6) / np.float32(2),
        _sum(actions, 0) == chained,
        ((numbers > 0) & (run | in_force)).any(0),
        _sum(length > 0, 0) / np.float32(2),
        (1 - their_wilds / unseen) ** could[:, 0],
        _sum(their_symbols[10:], 0) / unseen * 4,
        color != before,
        (kind == _FOUR) & (length[before, each] > 0),
        (kind == _FOUR) * seats[:, 0, _DOUBTS],
        (kind == _FOUR) * np.minimum(np.minimum(seats[each, 3, before + 1], size), 8) / 4,
        (kind == _CHALLENGE) * (1 - (1 - share[claimed, each]) ** suspect),
        colored * by_symbol[symbol, each],
        colored * (their_symbols[symbol, each] - theirs[color, symbol, each]) / np.float32(4),
        rival[:, _DRAWS] / np.float32(4),
        seen[:, _SEATS] == 2,
        (seen[:, _SEATS] == 2) & (skips | (kind == _REVERSE)),
    ]
    sorted_colors = np.take_along_axis(by_color, order[None], 1).reshape(-1, len(move))
    counts = [_EYE[np.minimum(count, 5), :5] for count in (size, rival[:, _NOTES] - 1, stuck)]
    return np.hstack([_EYE[kind], *counts, np.array(facts, np.float32).T, sorted_colors.T])


def _sum(counts: Array, axis: int) -> Array:
    return np.asarray(counts.sum(axis, dtype=np.int8))


def _run(actions: Array, in_force: Array, top_action: Array) -> Array:
    """The colours whose action cards could be played one after another, from the top card."""
    reached = in_force & actions.any(1) | (actions & top_action).any(1)
    for _ in range(2):
        reached = reached | (actions & (actions & reached[:, None]).any(0)).any(1)
    return np.asarray(reached)
