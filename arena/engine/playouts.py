"""Plays rounds out inside the engine, to learn what each move is worth."""

from random import Random
from time import perf_counter

from arena.engine import careful, policies, turns
from arena.engine.moves import Move
from arena.engine.policies import Dice
from arena.engine.position import Position
from arena.engine.round import Round, position_of
from arena.engine.sample import hidden_from, known_position
from arena.engine.view import View

_POLICIES = (*policies.POLICIES, "careful")
_CAREFUL = _POLICIES.index("careful")
_USUAL_SAMPLES = 50


def rollouts(
    view: View,
    samples: int | None = None,
    policy: str = "greedy",
    rng: Random | None = None,
    seconds: float | None = None,
) -> dict[Move, float]:
    """How often the seat wins the round after each legal move.

    The hidden cards are dealt `samples` times, as `sample_round` would, and every move is tried on
    each of those deals. All seats then play as `policy`: "random", "greedy" or "careful".

    With `seconds`, it stops dealing once they have passed, after one deal at least. With neither
    limit it deals 50 times.
    """
    if samples is not None and samples < 1:
        raise ValueError("at least one sample is needed")
    if samples is None and not (seconds is not None and seconds < 3600):
        samples = _USUAL_SAMPLES  # with no clock, a bot's increment is infinite
    # The wall's time is never less than the CPU's, and is fine-grained on Windows too.
    end = None if seconds is None else perf_counter() + seconds
    rng = rng or Random()
    dealer = Dealer(view, rng.randbytes(32))
    moves, wins, dealt = bytes(view.legal), [0] * len(view.legal), 0
    dice, number = Dice(rng.getrandbits(64)), _number_of(policy)
    while not dealt or (dealt != samples and (end is None or perf_counter() < end)):
        dealer.try_moves(moves, number, dice, wins)
        dealt += 1
    return {move: won / dealt for move, won in zip(view.legal, wins, strict=True)}


def play_out(state: Round, policy: str = "greedy", seed: int = 0) -> int:
    """Finishes the round with every seat playing as `policy`. Returns the winner."""
    return _finish(position_of(state), _number_of(policy), Dice(seed))


def _number_of(policy: str) -> int:
    if policy not in _POLICIES:
        raise ValueError(f"the policy must be random, greedy or careful, not {policy!r}")
    return _POLICIES.index(policy)


def _finish(position: Position, policy: int, dice: Dice) -> int:
    while policy == _CAREFUL and position.offered:
        turns.apply(position, careful.careful_move(position), True)
    return policies.finish(position, policy, dice)


class Dealer:
    """Deals the cards that one view hides, again and again."""

    def __init__(self, view: View, key: bytes) -> None:
        hidden = hidden_from(view)
        self._known = known_position(view, hidden, key)
        self.guess, self._trial = self._known.copy(), self._known.copy()
        self._trial.logged = False
        self._sizes, self._pile_size = bytes(view.hand_sizes), view.draw_pile_size
        self._drawn_since = hidden.drawn_since
        # Those that can be in the pile come first.
        self._free = bytearray(hidden.for_the_pile.elements())
        self._for_the_pile = len(self._free)
        if hidden.for_the_pile is not hidden.free:
            self._free.extend((hidden.free - hidden.for_the_pile).elements())
        self._known.pile.extend(bytes(max(0, self._pile_size - self._known.pile_size)))
        self._cards = bytearray(self._free)

    def deal(self, dice: Dice) -> None:
        guess, cards = self.guess, self._cards
        guess.become(self._known)
        guess.reshuffles = dice.below(1 << 30)  # so that each deal is reshuffled in its own way
        cards[:] = self._free
        dealt = 0
        while guess.pile_size < self._pile_size:
            guess.pile[guess.pile_size] = _pick(cards, dealt, self._for_the_pile, dice)
            guess.pile_size += 1
            dealt += 1
        for seat in range(guess.seats):
            hand = guess.hand(seat)
            if guess.shown is not None and seat == guess.player:
                while hand.size < self._sizes[seat] - self._drawn_since:
                    hand.add(_pick(cards, dealt, len(cards), dice))
                    dealt += 1
                guess.shown = hand.cards()
            while hand.size < self._sizes[seat]:
                hand.add(_pick(cards, dealt, len(cards), dice))
                dealt += 1

    def try_moves(self, moves: bytes, policy: int, dice: Dice, wins: list[int]) -> None:
        """On one new deal."""
        self.deal(dice)
        for index in range(len(moves)):
            if self.wins_after(moves[index], True, policy, dice):
                wins[index] += 1

    def wins_after(self, move: int, call_uno: bool, policy: int, dice: Dice) -> bool:
        trial = self._trial
        trial.become(self.guess)
        if not trial.allows(move):
            raise ValueError("the view's legal moves do not fit the rest of it")
        turns.apply(trial, move, call_uno)
        return _finish(trial, policy, dice) == self.guess.to_move


def _pick(cards: bytearray, start: int, end: int, dice: Dice) -> int:
    """One step of a shuffle: a card from between the two places, whose gap the first one fills."""
    if start >= end:
        raise ValueError("the view holds more cards than the deck")
    place = start + dice.below(end - start)
    card, cards[place] = cards[place], cards[start]
    return card
