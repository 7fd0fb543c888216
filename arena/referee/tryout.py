"""A moment's match for the site's editor, and what its author wants to know of it."""

import re
import time
from collections.abc import Callable, Sequence
from math import ceil
from pathlib import PurePath

from arena.engine import Rules
from arena.referee.match import Conditions, MatchResult, Player, play_match
from arena.referee.report import Tryout
from arena.referee.summary import scores_of
from arena.replay.dealing import Dealing, decisions_per_game, secret_seed
from arena.replay.file import Replay
from arena.replay.outcomes import game_at
from arena.replay.playback import each_round, fault_round, round_places

_SECONDS, _MOST_GAMES = 2.0, 2000
_FIRST_DECISIONS, _MOST_DECISIONS = 800, 150_000
_DOUBT = 0.5  # in laps, since one or two say little of how long the next will take
_MOST_OUTPUT = 20_000  # characters


def try_out(
    players: Sequence[Player], rules: Rules, conditions: Conditions, on_cycle: Callable[[], None]
) -> MatchResult:
    """Plays a few games, and then as many more as their pace says will fit in the time."""
    began, seats = time.perf_counter(), len(players)
    decisions = seats * decisions_per_game(rules, seats)
    first = max(1, round(_FIRST_DECISIONS / decisions))
    most = min(_MOST_GAMES // seats, ceil(_MOST_DECISIONS / decisions))
    steps = [first]

    def more_laps(_: bytes, seconds: float) -> int:
        left = _SECONDS - (time.perf_counter() - began)
        fit = left / seconds * steps[-1] ** 2 / (steps[-1] + _DOUBT)
        steps.append(min(int(fit), most - sum(steps)) if fit >= first else 0)
        return max(0, steps[-1])

    dealing = Dealing.fresh(rules, seats, secret_seed(), first)
    return play_match(players, dealing, conditions, on_cycle=on_cycle, more_laps=more_laps)


def tryout_of(result: MatchResult, command: Sequence[str]) -> Tryout:
    """`command` is the one that starts the first player's script."""
    replay, output = result.replay, result.spending[0].output
    if fault := replay.bots[0].fault:
        told, line = failure_in(script_in(command), fault.message, output)
        return Tryout(
            output=output[-_MOST_OUTPUT:],
            fault=told,
            line=line,
            round=fault_round(replay, round_places(replay), fault) or 0,
        )
    if replay.forfeits:
        return Tryout(output=output[:_MOST_OUTPUT], rival_forfeited=True)
    score = scores_of(result)[0]
    return Tryout(
        games=replay.dealing.games,
        win_rate=score.win_rate,
        interval=score.interval,
        fair_share=1 / replay.dealing.seats,
        output=output[:_MOST_OUTPUT],
        round=_a_lost_round(replay),
    )


def script_in(command: Sequence[str]) -> str:
    """Return the name of the Python file that the command runs, if there is one."""
    return next((PurePath(word).name for word in command if word.endswith(".py")), "")


def failure_in(script: str, message: str, output: str) -> tuple[str, int]:
    """Return what went wrong, and the line of the script at which it did, or 0."""
    lines = re.findall(rf'File "(?:[^"]*/)?{re.escape(script)}", line (\d{{1,7}})', output)
    if not lines:
        return message, 0
    cause = output.strip().rpartition("\n")[2][:300]  # of a script that fails as it loads
    return message.replace("it exited with code 1", cause), int(lines[-1])


def _a_lost_round(replay: Replay) -> int:
    for place in each_round(replay):
        winner = game_at(replay, place).round_winner(place.round_in_game)
        if winner not in (None, replay.dealing.seat_of(0, place.leg)):
            return place.number
    return 0
