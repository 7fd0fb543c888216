"""Finds a round that is worth showing to a room."""

from itertools import islice, pairwise

from arena.replay.file import Replay
from arena.replay.playback import RoundPlace, each_round, round_steps

_ROUNDS_LOOKED_AT = 150
_MOVES_TO_WATCH = 45


def most_exciting(replay: Replay) -> int | None:
    """Its number, among the match's first rounds. None if none of them was played out."""
    places = islice(each_round(replay), _ROUNDS_LOOKED_AT)
    rated = {place.number: excitement(replay, place) for place in places}
    played_out = {number: value for number, value in rated.items() if value is not None}
    return max(played_out, key=played_out.__getitem__, default=None)


def excitement(replay: Replay, place: RoundPlace) -> float | None:
    """High if the lead changes hands, a loser gets down to one card, and the winner comes back."""
    seats, sizes, winner = range(replay.dealing.seats), [], None
    for step in round_steps(replay, place):
        sizes.append([len(step.state.hand(seat)) for seat in seats])
        winner = step.state.winner
    if winner is None:
        return None
    leaders = [held.index(min(held)) for held in sizes if held.count(min(held)) == 1]
    changes = sum(before != after for before, after in pairwise(leaders))
    near_misses = sum(
        before[seat] > 1 and after[seat] == 1
        for before, after in pairwise(sizes)
        for seat in seats
        if seat != winner
    )
    comeback = max(held[winner] - min(held) for held in sizes)
    too_long = max(0, len(sizes) - _MOVES_TO_WATCH)
    return changes + 3 * near_misses + comeback - too_long / 2
