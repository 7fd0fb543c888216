"""Run with `python -m unittest`, or with pytest."""

import unittest

from bot import Starter

from arena.local import make_turn, play_match


class StarterTest(unittest.TestCase):
    def test_it_keeps_its_wild_while_it_can(self):
        turn = make_turn(hand="R2 G5 W", top="R7")
        self.assertEqual(str(Starter().decide(turn)), "R2")

    def test_it_beats_random_play(self):
        match = play_match([Starter, "random"], games=600)
        self.assertGreater(match.bots[0].win_rate, 0.5)
