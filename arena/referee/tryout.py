"""A moment's match for the site's editor, and what its author wants to know of it."""

import re
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from math import ceil
from pathlib import PurePath

from arena.referee.match import Conditions, MatchResult, Player, play_match
from arena.referee.parallel import joined
from arena.referee.summary import scores_of
from arena.replay.dealing import Dealing, decisions_per_game
from arena.replay.file import Replay
from arena.replay.outcomes import game_at
from arena.replay.playback import each_round, fault_round, round_places

_SECONDS, _MOST_GAMES = 2.0, 2000
_FIRST_DECISIONS, _MOST_DECISIONS = 800, 150_000
_REFEREE_SECONDS = 8e-6  # for each decision
_DOUBT = 0.5  # in deals, since one or two say little of how long the next will take
_MOST_OUTPUT = 20_000  # characters


@dataclass(frozen=True)
class Tryout:
    """Of the first player."""

    games: int = 0  # none, if a bot forfeited
    win_rate: float = 0
    interval: tuple[float, float] = (0, 1)
    fair_share: float = 0
    output: str = ""
    fault: str = ""
    line: int = 0  # of its script, where it raised
    rival_forfeited: bool = False
    round: int = 0  # in which it forfeited, or else one that it lost


def try_out(
    players: Sequence[Player], dealing: Dealing, conditions: Conditions, on_beat: Callable[[], None]
) -> MatchResult:
    """A few games show how many more fit in the time, so `dealing` needs no deals."""
    began = time.perf_counter()
    decisions = dealing.seats * decisions_per_game(dealing.rules, dealing.seats)
    few = replace(dealing, deals=max(1, round(_FIRST_DECISIONS / decisions)))
    first = play_match(players, few, conditions, on_beat=on_beat)
    playing = sum(own.cpu_seconds + own.decisions * _REFEREE_SECONDS for own in first.spending)
    starting = max(0, first.seconds - playing)  # which will take as long again
    left = (_SECONDS - first.seconds - starting) * few.deals / (few.deals + _DOUBT)
    if first.replay.forfeits or left * few.deals < playing:
        return first
    most = min(_MOST_GAMES // dealing.seats - few.deals, ceil(_MOST_DECISIONS / decisions))
    deals = min(int(left / playing * few.deals), most)
    more = replace(dealing, first_deal=few.deals, deals=deals)
    parts = [first, play_match(players, more, conditions, on_beat=on_beat)]
    return joined(replace(dealing, deals=few.deals + deals), parts, time.perf_counter() - began)


def tryout_of(result: MatchResult, command: Sequence[str]) -> Tryout:
    """`command` is the one that starts the first player's script."""
    replay, output = result.replay, result.spending[0].output
    if fault := replay.bots[0].fault:
        script = next((PurePath(word).name for word in command if word.endswith(".py")), "")
        lines = re.findall(rf'File "(?:[^"]*/)?{re.escape(script)}", line (\d{{1,7}})', output)
        told = fault.message
        if lines:  # a script that fails as it loads says why in its last line
            told = told.replace("it exited with code 1", output.strip().rpartition("\n")[2][:300])
        return Tryout(
            output=output[-_MOST_OUTPUT:],
            fault=told,
            line=int(lines[-1]) if lines else 0,
            round=fault_round(replay, round_places(replay), fault) or 0,
        )
    if replay.forfeits:
        return Tryout(output=output[:_MOST_OUTPUT], rival_forfeited=True)
    own = scores_of(result)[0]
    return Tryout(
        games=replay.dealing.games,
        win_rate=own.win_rate,
        interval=own.interval,
        fair_share=1 / replay.dealing.seats,
        output=output[:_MOST_OUTPUT],
        round=_a_lost_round(replay),
    )


def _a_lost_round(replay: Replay) -> int:
    for place in each_round(replay):
        winner = game_at(replay, place).round_winner(place.round_in_game)
        if winner not in (None, replay.dealing.seat_of(0, place.leg)):
            return place.number
    return 0
