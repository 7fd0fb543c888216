"""A starter bot. Try it with `arena check .` and `arena match . greedy`."""

from arena.sdk import Bot, Move, Turn, serve


class Starter(Bot):
    """The arena makes one of these for each game, so `self` can remember things."""

    def decide(self, turn: Turn) -> Move:
        # turn.legal holds every move allowed now, and turn.plays those that put a card down.
        if not turn.plays:
            return turn.legal[0]  # the ordinary answer: accept a penalty, catch a missed UNO
        return max(turn.plays, key=lambda move: self.score(move, turn))

    def score(self, move: Move, turn: Turn) -> float:
        """Higher is better. Try turn.unseen(), turn.lacks(turn.next_seat) and turn.history."""
        assert move.card
        same_color = sum(card.color == move.color for card in turn.hand)
        # A wild can always be played, so keep it for when nothing else can.
        return same_color - 100 if move.card.is_wild else same_color


if __name__ == "__main__":
    serve(Starter)
