"""Plays matches through the referee, between bots given as source text."""

from dataclasses import replace

from arena.bundled import HOUSE_BOTS
from arena.engine import Rules
from arena.referee.match import Conditions, Entrant, play_match
from arena.replay.terms import Terms, TimeControl
from arena.sandbox.spec import Limits, Policy
from arena.submission.build import program_in
from arena.submission.intake import from_path, from_stream

TIGHT = Conditions(
    Policy(limits=Limits(memory_mib=128, processes=64, open_files=64, scratch_mib=4, output_kib=8)),
    TimeControl(bank=0.6, startup=4, stall=1.5),
)


def entrant(folder, bot, name="mine"):
    """`bot` is a house bot's name or Python source."""
    place = folder / f"{name}-{len(list(folder.iterdir()))}"
    if bot in HOUSE_BOTS:
        return Entrant(from_path(HOUSE_BOTS[bot], place, 1).name, program_in(place))
    return Entrant(from_stream(f"{name}.py", [bot.encode()], place, 1).name, program_in(place))


def play(folder, *bots, deals=10, rules="quick", seed=1, conditions=TIGHT, tables=None):
    entrants = [entrant(folder, bot) for bot in bots]
    conditions = replace(conditions, tables_at_once=tables or conditions.tables_at_once)
    return play_match(entrants, Terms(Rules.preset(rules), len(bots), seed, deals), conditions)
