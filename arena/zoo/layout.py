"""The numbers that the environments share: above all, where each fact is in an observation."""

from arena.engine import Card, Decision, Move
from arena.engine.rules import MAX_SEATS

ACTIONS = max(Move) + 1
DISCARDS_AT, TOP_AT, COLOR_AT = (len(Card) * part for part in (1, 2, 3))
DECISION_AT = COLOR_AT + 4
SIZES_AT = DECISION_AT + len(Decision)
REST_AT = SIZES_AT + MAX_SEATS
OBSERVATION_SIZE = REST_AT + 3

SELF_PLAY, OUTSIDE = -1, -2  # opponents, beside the numbers of the engine's own policies
