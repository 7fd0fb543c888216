"""Plays a uniformly random card, and never bluffs.

Ratings are measured from this bot, so its policy must never change.
"""

from arena.sdk import Bot, Card, Color, Decision, Move, Turn, WildDrawFour, serve

COLORS = tuple(Color)
DRAW_FOUR = Card.WILD_DRAW_FOUR


class RandomBot(Bot):
    def decide(self, turn: Turn) -> Move:
        legal = turn.legal
        # Plays come first, with one move for a coloured card and four for a wild.
        cards = {move.card: move for move in legal if move.card}
        if DRAW_FOUR in cards and would_bluff(turn):
            del cards[DRAW_FOUR]
        if not cards:
            swapping = legal[0].swap_with is not None
            return self.rng.choice(legal) if swapping else next(m for m in legal if not m.card)
        card = self.rng.choice([*cards]) if len(cards) > 1 else next(iter(cards))
        return Move.play(card, self.rng.choice(COLORS)) if card.is_wild else cards[card]


def would_bluff(turn: Turn) -> bool:
    return (
        turn.rules.wild_draw_four is not WildDrawFour.FREE
        and turn.decision is not Decision.PENALTY
        and turn.color in [held.color for held in turn.hand]
    )


if __name__ == "__main__":
    serve(RandomBot)
