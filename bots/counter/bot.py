"""Counts cards, infers the colours that a seat lacks, and bluffs and challenges on the odds."""

from arena.sdk import Bot, Card, Color, Decision, EventKind, Move, Symbol, Turn, WildDrawFour, serve

# A right challenge moves four cards to the other hand and keeps the turn; a wrong one costs two.
WORTH_CHALLENGING = 0.22
USUAL_BLUFFING = 0.1  # how often a seat that holds the colour is assumed to play the card anyway
CHALLENGES = (EventKind.CHALLENGE_WON, EventKind.CHALLENGE_LOST)
# From fit.py, except the last.
WEIGHTS = {
    "action": 0.99,
    "action in danger": 2.96,
    "action with a partner": -4.09,
    "action with nothing to follow": -1.77,
    "cards left in the colour": -0.00,
    "colour change": -0.20,
    "draw two": 0.31,
    "four": -1.99,
    "four in danger": 3.47,
    "last of its colour": -0.85,
    "number with a partner": -1.53,
    "rival lacks the colour": -0.16,
    "rival may hold the colour": -3.02,
    "spare wild": 0.38,
    "wild": -9.05,
    "wild in danger": 9.12,
    "wild with few cards": 1.62,
    "risk of a challenge": -10.0,
}


class Counter(Bot):
    def decide(self, turn: Turn) -> Move:
        if turn.decision is Decision.SWAP:
            return min(reversed(turn.legal), key=lambda move: cards_after_swap(turn, move))
        plays = turn.plays
        if plays:
            return max(plays, key=Reading(turn).worth) if len(plays) > 1 else plays[0]
        if Move.CHALLENGE in turn.legal and bluff_chance(turn) > WORTH_CHALLENGING:
            return Move.CHALLENGE
        return turn.legal[0]


class Reading:
    """What this seat can tell about the table."""

    def __init__(self, turn: Turn) -> None:
        self.turn, self.hand, self.color = turn, turn.hand, turn.color
        self.colors = [card.color for card in self.hand]
        self.rival_cards = turn.hand_sizes[turn.next_seat]
        self.lacks = turn.lacks(turn.next_seat)
        self.shares = color_shares(turn)

    def worth(self, move: Move) -> float:
        return sum([WEIGHTS[name] * amount for name, amount in self.features(move).items()])

    def features(self, move: Move) -> dict[str, float]:
        card, color = move.card, move.color
        danger = 1 / self.rival_cards
        assert card and color
        left = self.colors.count(color) - (not card.is_wild)
        features = {
            "cards left in the colour": min(left, 4),
            "last of its colour": left == 0,
            "rival may hold the colour": self.chance_of_holding(color),
            "rival lacks the colour": color in self.lacks,
            "colour change": color is not self.color,
        }
        partner = any(c.symbol is card.symbol and c.color is not color for c in self.hand)
        if card.is_wild:
            four = card is Card.WILD_DRAW_FOUR
            spare = self.colors.count(None) > 1
            features |= {
                "wild": 1,
                "wild in danger": danger,
                "wild with few cards": 1 / len(self.hand),
            }
            features |= {"spare wild": spare, "four": four, "four in danger": four * danger}
            return features | {"risk of a challenge": four and self.risk_of_challenge()}
        if card.symbol <= Symbol.NINE:
            return features | {"number with a partner": partner}
        # With two seats an action card gives another turn, which needs a card to follow it.
        features |= {"action": 1, "action with a partner": partner, "action in danger": danger}
        features |= {"action with nothing to follow": not (left or partner)}
        return features | {"draw two": card.symbol is Symbol.DRAW_TWO}

    def chance_of_holding(self, color: Color) -> float:
        """That the next seat holds this colour."""
        return 0.0 if color in self.lacks else 1 - (1 - self.shares[color]) ** self.rival_cards

    def risk_of_challenge(self) -> float:
        """The share of this round's Wild Draw Fours that the rival challenged, from a low guess."""
        turn = self.turn
        exposed = turn.rules.wild_draw_four is WildDrawFour.CHALLENGE and not turn.pending_draw
        if not exposed or self.color not in self.colors:
            return 0.0
        history = turn.history
        chances = sum(e.card is Card.WILD_DRAW_FOUR and e.seat == turn.seat for e in history)
        challenged = sum(e.kind in CHALLENGES and e.seat == turn.next_seat for e in history)
        return (challenged + 0.1) / (chances + 1)


def cards_after_swap(turn: Turn, move: Move) -> int:
    return turn.hand_sizes[turn.seat if move.swap_with is None else move.swap_with]


def color_shares(turn: Turn) -> dict[Color | None, float]:
    unseen = turn.unseen()
    shares: dict[Color | None, float] = dict.fromkeys((*Color, None), 0.0)
    total = unseen.total()
    for card, copies in unseen.items():
        shares[card.color] += copies / total
    return shares


def bluff_chance(turn: Turn) -> float:
    before, played = [event for event in turn.history if event.color][-2:]
    if before.color in turn.lacks(played.seat):
        return 0.0
    holds = 1 - (1 - color_shares(turn)[before.color]) ** turn.hand_sizes[played.seat]
    return USUAL_BLUFFING * holds / (USUAL_BLUFFING * holds + 1 - holds)


if __name__ == "__main__":
    serve(Counter)
