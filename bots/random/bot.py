"""Plays a uniformly random card, and never bluffs.

Ratings are measured from this bot, so its policy must never change.
"""

from arena.sdk import Bot, Card, Color, Decision, Move, Turn, WildDrawFour, serve

COLORS = tuple(Color)


class RandomBot(Bot):
    def decide(self, turn: Turn) -> Move:
        legal = turn.legal
        if legal[0].swap_with is not None:
            return self.rng.choice(legal)
        cards = list(dict.fromkeys([move.card for move in legal if move.card]))
        if cards and cards[-1].is_wild and would_bluff(turn, cards[-1]):
            cards.pop()
        if not cards:
            return next(move for move in legal if not move.card)
        card = self.rng.choice(cards)
        return Move.play(card, self.rng.choice(COLORS) if card.is_wild else None)


def would_bluff(turn: Turn, card: Card) -> bool:
    return (
        card is Card.WILD_DRAW_FOUR
        and turn.rules.wild_draw_four is not WildDrawFour.FREE
        and turn.decision is not Decision.PENALTY
        and turn.color in [held.color for held in turn.hand]
    )


if __name__ == "__main__":
    serve(RandomBot)
