"""Tries moves on deals drawn from a belief, and plays each round out carefully."""

from arena.analysis import careful
from arena.analysis.beliefs import Belief
from arena.engine import turns
from arena.engine.codes import (
    CATCH,
    CHALLENGE,
    LET_PASS,
    MAY_CHALLENGE,
    OF_COLOR,
    ON_CATCH,
)
from arena.engine.policies import Dice
from arena.engine.position import Position
from arena.replay.file import NO_UNO_CALL

_TRIES, _CERTAIN = 40, 10_000


def wins_after(belief: Belief, moves: bytes, samples: int, seed: int) -> list[int]:
    """For each move, written as in a replay, how many of the same deals it goes on to win."""
    trials, wins = Trials(belief, seed), [0] * len(moves)
    for _ in range(samples):
        trials.deal()
        for index in range(len(moves)):
            if trials.wins(moves[index]):
                wins[index] += 1
    return wins


class Trials:
    def __init__(self, belief: Belief, seed: int) -> None:
        self._known, self._dice = belief.known, Dice(seed)
        self.guess, self._trial = self._known.copy(), self._known.copy()
        self._trial.logged = False
        self._cards, self._unknown, self._dealt = bytearray(belief.free), belief.unknown, 0
        self._bluff_chance = round(belief.bluff_chance * _CERTAIN)
        self._challenges = [round(own.challenges * _CERTAIN) for own in belief.manners]
        self._catches = [round(own.catches * _CERTAIN) for own in belief.manners]
        self._forgets = [round(own.forgets * _CERTAIN) for own in belief.manners]
        seat = self._known.to_move  # which from here on makes none of these mistakes
        self._challenges[seat], self._catches[seat], self._forgets[seat] = 0, _CERTAIN, 0

    def deal(self) -> None:
        guess = self.guess
        guess.become(self._known)
        guess.reshuffles, self._dealt = self._dice.below(1 << 30), 0
        for seat in range(guess.seats):
            hand, must_be, never = guess.hand(seat), 0, 0
            suspect = guess.shown is not None and seat == guess.player and seat != guess.to_move
            if suspect and self._dice.below(_CERTAIN) < self._bluff_chance:
                must_be = OF_COLOR[guess.claimed]
            elif suspect:
                never = OF_COLOR[guess.claimed]
            for cannot in self._unknown[seat]:
                ruled_out = cannot | never
                if must_be & ~ruled_out and not hand.held & must_be:
                    ruled_out |= ~must_be
                hand.add(self._pick(ruled_out))
            if suspect:
                guess.shown = hand.cards()
        in_hands = self._dealt
        while self._dealt < len(self._cards):
            self._pick(0)
        guess.pile.extend(self._cards[in_hands:])
        guess.pile_size += self._dealt - in_hands

    def wins(self, move: int) -> bool:
        trial = self._trial
        trial.become(self.guess)
        turns.apply(trial, move & ~NO_UNO_CALL, move < NO_UNO_CALL)
        while trial.offered:
            has_two = trial.hand(trial.to_move).size == 2
            forgets = has_two and self._rolls(self._forgets[trial.to_move])
            turns.apply(trial, self._choose(trial), not forgets)
        return trial.winner == self.guess.to_move

    def _choose(self, trial: Position) -> int:
        if trial.decision == ON_CATCH:
            return CATCH if self._rolls(self._catches[trial.to_move]) else LET_PASS
        may_only_challenge = trial.offered & MAY_CHALLENGE != 0 and not trial.playable()
        if may_only_challenge and self._rolls(self._challenges[trial.to_move]):
            return CHALLENGE
        return careful.careful_move(trial)

    def _rolls(self, chance: int) -> bool:
        return self._dice.below(_CERTAIN) < chance

    def _pick(self, ruled_out: int) -> int:
        """One step of a shuffle. What is ruled out is taken only if nothing else turns up."""
        cards, at, place = self._cards, self._dealt, 0
        for _ in range(_TRIES):
            place = at + self._dice.below(len(cards) - at)
            if not ruled_out >> cards[place] & 1:
                break
        card = cards[place]
        cards[place] = cards[at]
        cards[at] = card
        self._dealt += 1
        return card
