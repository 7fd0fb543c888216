"""Says which rule an illegal move breaks."""

from arena.engine.cards import Card
from arena.engine.moves import Decision, Move
from arena.engine.view import View

_ONLY = {
    Decision.DRAWN_CARD: "after a draw only the drawn card may be played, or kept",
    Decision.PENALTY: "a draw penalty must be answered first",
    Decision.CATCH: "the question is whether to catch a missed UNO call",
    Decision.SWAP: "the question is which other seat to swap hands with",
    Decision.JUMP_IN: "only the top card's twin may jump in",
}


class IllegalMoveError(ValueError):
    """A move that the rules do not allow at this point."""


def refusal(view: View, move: object) -> IllegalMoveError:
    if view.decision is None:
        return IllegalMoveError(f"{move} is not legal: the round is over")
    reason = _ONLY.get(view.decision) or _turn_reason(view, move)
    legal = " ".join(map(str, view.legal))
    return IllegalMoveError(f"{move} is not legal: {reason} (legal: {legal})")


def _turn_reason(view: View, move: object) -> str:
    if isinstance(move, Card) and move.is_wild:
        return "a wild must name a colour"
    if move is Move.DRAW:
        return "there is nothing left to draw"
    if not isinstance(move, Move) or move.card is None:
        return "a turn is a play or a draw"
    if move.card not in view.hand:
        return f"seat {view.seat} does not hold {move.card}"
    if move.card is Card.WILD_DRAW_FOUR:
        return f"the hand holds {view.color}, and these rules forbid a bluff"
    return f"it matches neither {view.color} nor {view.top}"
