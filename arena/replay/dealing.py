"""What fixes a match before it starts, and how deals and seats follow from it."""

import secrets
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import Self

from arena.engine import Game, Rules, Scoring
from arena.engine.shuffle import derive, seed_key


@dataclass(frozen=True)
class Dealing:
    """Each of `deals` deals is played once in each leg, and a leg has fixed seats.

    A mirrored match has one leg for each seat, so every bot meets every deal from every seat. That
    cancels luck, but a bot could remember the cards, so it is only for an author's own bots.
    Any other match has one leg, in which the dealer moves on from game to game.

    Either way a lap has one game for each seat, and each bot is left of the dealer in one of them.
    Bots are numbered by their seat in the first leg, and move down one seat each leg.
    """

    rules: Rules
    seats: int
    seed: int
    deals: int
    first_deal: int = 0
    mirrored: bool = True

    @classmethod
    def of_games(cls, rules: Rules, seats: int, games: int, seed: int | None) -> Self:
        """Returns a mirrored match of at least so many games."""
        return cls(rules, seats, secret_seed(seed), laps_for(games, seats))

    @classmethod
    def fresh(cls, rules: Rules, seats: int, seed: int, laps: int, first_lap: int = 0) -> Self:
        """Returns a match that deals new cards for every game."""
        return cls(rules, seats, seed, laps * seats, first_lap * seats, mirrored=False)

    @property
    def legs(self) -> int:
        return self.seats if self.mirrored else 1

    @property
    def games(self) -> int:
        return self.deals * self.legs

    @property
    def laps(self) -> int:
        return self.games // self.seats

    def bot_at(self, seat: int, leg: int) -> int:
        return (seat + leg) % self.seats

    def seat_of(self, bot: int, leg: int) -> int:
        return (bot - leg) % self.seats

    def record_index(self, leg: int, deal: int = 0) -> int:
        """A replay keeps its games leg by leg."""
        return leg * self.deals + deal

    def game_number(self, leg: int, deal: int) -> int:
        """Results and readers count deal by deal, from 1, which puts twins side by side."""
        return deal * self.legs + leg + 1

    def new_game(self, deal: int) -> Game:
        number = self.first_deal + deal
        dealer = -1 if self.mirrored else number - 1
        return Game(self.rules, self.seats, derive(self._key, b"deal", number), dealer=dealer)

    def seat_seed(self, deal: int, seat: int) -> bytes:
        """It belongs to the seat, so two copies of one bot play a mirrored deal alike."""
        return derive(self._key, b"seat %d" % seat, self.first_deal + deal)[:8]

    def seat_seeds(self, deal: int) -> list[bytes]:
        return [self.seat_seed(deal, seat) for seat in range(self.seats)]

    @cached_property
    def _key(self) -> bytes:
        return seed_key(self.seed)


def secret_seed(chosen: int | None = None) -> int:
    return secrets.randbits(128) if chosen is None else chosen


def match_seed(seed: int, number: int, attempt: int) -> int:
    """Returns the seed of one attempt at one match. It tells nothing of `seed` or of any other."""
    return int.from_bytes(derive(seed_key(seed), b"match %d attempt" % number, attempt)[:16])


def seed_hash(seed: str) -> str:
    """Published before play, it proves afterwards that the seed was not changed."""
    return sha256(seed.encode()).hexdigest()


def laps_for(games: int, seats: int) -> int:
    """The games are rounded up, so that each bot begins equally often."""
    return -(-games // seats)


def decisions_per_game(rules: Rules, seats: int) -> float:
    """A rough figure for sensible play, used only to size matches and estimate their time."""
    per_round = (22 + 5 * seats) * max(1, rules.hand_size / 7)
    per_round *= 2 if rules.seven_o or rules.draw_to_match else 1
    points_per_round = 15 + 6 * seats if rules.scoring is Scoring.LOWEST else 13 * seats
    return per_round * (
        1 if rules.scoring is Scoring.SINGLE else 1 + rules.target / points_per_round
    )
