"""A small neural network that scores moves, and the features it reads. `train.py` fits it."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from arena.sdk import Card, Event, EventKind, Move

Array = NDArray[Any]
Weights = dict[str, Array]
Observation = tuple[bytes, bytes, bytes]  # hand, discards, and a row of small numbers

COPIES = np.array([0, *[1, *[2] * 12] * 4, 4, 4], np.float32)
WILDS = 4  # follows the four colours in `Watcher.maybe`
MOVE_CARD = np.zeros(80, int)
MOVE_COLOR = np.zeros(80, int)
MOVE_KIND = np.zeros(80, int)
for _move in Move:
    MOVE_CARD[_move] = _move.card or 0
    MOVE_COLOR[_move] = _move.color or 0
    if _move.card:
        MOVE_KIND[_move] = {10: 1, 11: 1, 12: 2, 13: 3, 14: 4}.get(_move.card.symbol, 0)
    else:
        MOVE_KIND[_move] = min(5 + _move - Move.DRAW, 8)
ONE_HOT = np.eye(9, dtype=np.float32)
LARGE_HAND = 8
WAITS = (Move.DRAW, Move.PASS)
DRAWS = (EventKind.DREW, EventKind.TOOK_PENALTY)


class Watcher:
    """Follows a round: the discards, and how many of a seat's cards could be of each colour."""

    def __init__(self, seats: int) -> None:
        self.discards = bytearray()
        self.maybe = [[108] * 5 for _ in range(seats)]
        self.chosen = [0] * seats  # the colour that each seat last switched to
        self.color = 0

    def watch(self, events: Iterable[Event]) -> None:
        for event in events:
            kind, seat = event.kind, event.seat
            if event.card and event.color:
                self.discards.append(event.card)
                maybe = self.maybe[seat]
                maybe[WILDS if event.card.is_wild else event.color - 1] -= 1
                if event.card.is_wild and self.color:
                    maybe[self.color - 1] = 0
                if event.color != self.color and self.color:
                    self.chosen[seat] = event.color
                self.color = event.color
            elif kind in DRAWS:
                maybe = self.maybe[seat] = [max(n, 0) + event.number for n in self.maybe[seat]]
                if kind is EventKind.DREW:
                    maybe[self.color - 1] = maybe[WILDS] = 1
            elif kind is EventKind.PASSED:
                self.maybe[seat][self.color - 1] = self.maybe[seat][WILDS] = 0
            elif kind is EventKind.RESHUFFLED:
                del self.discards[:-1]
            elif kind is EventKind.RECEIVED_HAND:
                self.maybe[seat], self.chosen[seat] = [108] * 5, 0

    def observe(self, hand: Iterable[int], rival: int, rival_cards: int) -> Observation:
        maybe = [min(max(n, 0), rival_cards) for n in self.maybe[rival]]
        row = bytes([*maybe, rival_cards, self.chosen[rival], self.color, self.discards[-1]])
        return bytes(hand), bytes(self.discards), row


def candidates(legal: tuple[Move, ...], hand_size: int) -> tuple[Move, ...]:
    """Hoarding cards can win, but makes for very long games, so a large hand must play."""
    return legal[:-1] if hand_size >= LARGE_HAND and legal[-1] in WAITS else legal


def count_cards(piles: Sequence[bytes]) -> Array:
    owner = np.repeat(np.arange(len(piles)) * 55, [len(pile) for pile in piles])
    places = owner + np.frombuffer(b"".join(piles), np.uint8)
    return np.bincount(places, minlength=55 * len(piles)).reshape(-1, 55).astype(np.float32)


def features(observations: Sequence[Observation], legal: Sequence[Sequence[Move]]) -> Array:
    """One row for each legal move of each observation, describing the table after that move."""
    hands, discards, rows = zip(*observations, strict=True)
    turn = np.repeat(np.arange(len(legal)), [len(moves) for moves in legal])
    move = np.frombuffer(b"".join(map(bytes, legal)), np.uint8)
    each = np.arange(len(move))
    row = np.frombuffer(b"".join(rows), np.uint8).reshape(len(legal), -1)[turn].astype(int)
    maybe, rival, chosen, old_color, top = row[:, :5], row[:, 5], row[:, 6], row[:, 7], row[:, 8]
    held = count_cards(hands)
    unseen = (COPIES - held - count_cards(discards))[turn]
    hand = held[turn]
    card = MOVE_CARD[move]
    hand[each, card] -= 1
    color = np.where(card > 0, MOVE_COLOR[move], old_color) - 1
    top = np.where(card > 0, card, top)
    symbol, colored_top = (top - 1) % 13, top < Card.WILD

    mine, hidden = hand[:, 1:53].reshape(-1, 4, 13), unseen[:, 1:53].reshape(-1, 4, 13)
    length, hidden_share = mine.sum(2), hidden.sum(2) / (unseen.sum(1)[:, None] + 1)
    by_symbol = mine.sum(1)
    linked = mine * (by_symbol[:, None, :] > mine)
    in_force = np.arange(4) == color[:, None]
    by_color = np.stack(
        [
            length / 3,
            length == 0,
            mine[:, :, 10:12].sum(2),
            mine[:, :, 12],
            linked[:, :, :10].sum(2) / 2,
            linked[:, :, 10:].sum(2),
            (mine[:, :, :10] * (hidden.sum(1)[:, None, :10] - hidden[:, :, :10])).sum(2) / 12,
            hidden_share * 8 - 2,
            (1 - hidden_share) ** maybe[:, :4] * 2,
            np.arange(1, 5) == chosen[:, None],
        ],
        axis=2,
    )
    # The colour in force comes first and the others by length, so no weight is tied to a colour.
    order = np.argsort(-length - 1000 * in_force, axis=1, kind="stable")
    size = hand[:, 1:].sum(1)
    hidden_wilds = unseen[:, 53:].sum(1) / (unseen.sum(1) + 1)
    return np.column_stack(
        [
            by_color[each[:, None], order].reshape(len(move), -1),
            ONE_HOT[MOVE_KIND[move]],
            ONE_HOT[np.minimum(size, 5).astype(int), :5],
            ONE_HOT[np.minimum(rival, 5), 1:5],
            np.minimum(size, 16) / 5,
            np.minimum(rival, 16) / 5,
            hand[:, 53:],
            (1 - hidden_wilds) ** maybe[:, WILDS],
            color != old_color - 1,
            (card == Card.WILD_DRAW_FOUR) & (length[each, old_color - 1] > 0),
            colored_top * by_symbol[each, symbol],
            colored_top * (hidden[each, :, symbol].sum(1) - hidden[each, color, symbol]) / 4,
            (length > 0).sum(1) / 2,
            mine[:, :, :10].sum((1, 2)) / 4,
        ]
    ).astype(np.float32)


def forward(weights: Weights, inputs: Array) -> tuple[Array, Array, Array]:
    """Both hidden layers, which training needs, and one score for each row."""
    first = np.maximum(inputs @ weights["w1"] + weights["b1"], 0)
    second = np.maximum(first @ weights["w2"] + weights["b2"], 0)
    return first, second, second @ weights["w3"]
