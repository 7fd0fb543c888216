"""Plays matches through the referee, between bots given as source text."""

from dataclasses import replace

from arena.config.terms import TimeControl
from arena.engine import Rules
from arena.referee.match import Conditions, Player, play_match
from arena.replay.dealing import Dealing
from arena.sandbox.spec import Limits, Policy
from arena.submission.build import program_in
from arena.submission.bundled import HOUSE_BOTS
from arena.submission.intake import from_path, from_stream

TIGHT = Conditions(
    Policy(limits=Limits(memory_mib=128, processes=64, open_files=64, scratch_mib=4, output_kib=8)),
    TimeControl(bank=0.6, startup=4, stall=1.5),
)


def player(folder, bot, name="mine"):
    """`bot` is a house bot's name or Python source."""
    place = folder / f"{name}-{len(list(folder.iterdir()))}"
    if bot in HOUSE_BOTS:
        return Player(from_path(HOUSE_BOTS[bot], place, 1).name, program_in(place))
    return Player(from_stream(f"{name}.py", [bot.encode()], place, 1).name, program_in(place))


def play(folder, *bots, deals=10, rules="quick", seed=1, conditions=TIGHT, tables=None):
    players = [player(folder, bot) for bot in bots]
    conditions = replace(conditions, tables_at_once=tables or conditions.tables_at_once)
    return play_match(players, Dealing(Rules.preset(rules), len(bots), seed, deals), conditions)
