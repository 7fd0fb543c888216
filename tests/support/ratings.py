"""Standings straight from meetings."""

from arena.rating.standings import Method
from arena.rating.standings import standings as from_tallies
from arena.rating.tallies import Tallies


def standings(listed, meetings, system="trueskill", **method):
    return from_tallies(listed, Tallies.of(meetings), Method(system, **method))
