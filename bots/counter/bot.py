"""Counts cards, infers the colours that a seat lacks, and bluffs and challenges on the odds."""

from arena.sdk import Bot, Card, Color, Decision, EventKind, Move, Symbol, Turn, WildDrawFour, serve

# A right challenge moves four cards to the other hand and keeps the turn; a wrong one costs two.
WORTH_CHALLENGING = 0.22
USUAL_BLUFFING = 0.1  # how often a seat that holds the colour is assumed to play the card anyway
LONGEST_RUN = 6
ANOTHER_TURN = (Symbol.SKIP, Symbol.REVERSE, Symbol.DRAW_TWO, Symbol.WILD_DRAW_FOUR)
CHALLENGES = (EventKind.CHALLENGE_WON, EventKind.CHALLENGE_LOST)
# From fit.py, except the last.
WEIGHTS = {
    "action": -2.41,
    "action before numbers": 0.52,
    "action before one number": -0.28,
    "action in danger": 3.31,
    "action nearly out": 5.48,
    "action with a partner": -3.71,
    "action with nothing to follow": -1.79,
    "answered": -0.97,
    "answered in danger": -11.39,
    "cards left in the colour": -0.90,
    "colour change": -0.19,
    "draw two": 0.18,
    "four": -5.23,
    "four in danger": 6.40,
    "last of its colour": 1.61,
    "last of its colour nearly out": -2.28,
    "number with a partner": -1.83,
    "spare wild": 0.75,
    "twin": 0.55,
    "wild": -8.50,
    "wild answered": -5.09,
    "wild in danger": 5.93,
    "wild nearly out": 9.29,
    "wild to no colour": -5.48,
    "risk of a challenge": -10.0,
}


class Counter(Bot):
    def decide(self, turn: Turn) -> Move:
        if turn.decision is Decision.SWAP:
            return min(reversed(turn.legal), key=lambda move: cards_after_swap(turn, move))
        plays = turn.plays
        if plays:
            return Reading(turn).best_play() if len(plays) > 1 else plays[0]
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

    def best_play(self) -> Move:
        plays = self.turn.plays
        if self.turn.seats == 2 and len(self.hand) <= LONGEST_RUN:
            plays = [move for move in plays if goes_out(move, list(self.hand))] or plays
        return max(plays, key=self.worth)

    def worth(self, move: Move) -> float:
        return sum([WEIGHTS[name] * amount for name, amount in self.features(move).items()])

    def features(self, move: Move) -> dict[str, float]:
        card, color = move.card, move.color
        assert card and color
        danger, nearly_out = 1 / self.rival_cards, 1 / len(self.hand)
        left = self.colors.count(color) - (not card.is_wild)
        answered = self.chance_of_holding(color)
        features = {
            "colour change": color is not self.color,
            "cards left in the colour": min(left, 3) / 3,
        }
        if card.is_wild:
            four = card is Card.WILD_DRAW_FOUR
            features |= {"wild": 1, "wild in danger": danger, "wild nearly out": nearly_out}
            features |= {"spare wild": self.colors.count(None) > 1, "wild to no colour": left == 0}
            features |= {
                "four": four,
                "four in danger": four * danger,
                "wild answered": answered * (not four),
            }
            return features | {"risk of a challenge": four and self.risk_of_challenge()}
        partners = [c for c in self.hand if c.symbol is card.symbol and c.color is not color]
        if card.symbol <= Symbol.NINE:
            features |= {"answered": answered, "answered in danger": answered * danger}
            features |= {
                "last of its colour": left == 0,
                "last of its colour nearly out": (left == 0) * nearly_out,
            }
            return features | {
                "number with a partner": bool(partners),
                "twin": self.hand.count(card) > 1,
            }
        # With two seats an action card gives another turn, which needs a card to follow it.
        numbers = sum(c.color is color and c.symbol <= Symbol.NINE for c in self.hand)
        onward = any(c.color is p.color and c is not p for p in partners for c in self.hand)
        features |= {"action": 1, "action in danger": danger, "action nearly out": nearly_out}
        features |= {
            "action with a partner": bool(partners),
            "action with nothing to follow": not (left or onward),
        }
        features |= {"action before one number": numbers == 1, "action before numbers": numbers > 1}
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


def goes_out(move: Move, hand: list[Card]) -> bool:
    """Whether the whole hand can follow `move` before a single rival gets another turn."""
    card = move.card
    assert card
    rest = hand.copy()
    rest.remove(card)
    if not rest or card.symbol not in ANOTHER_TURN:
        return not rest
    fitting = {c for c in rest if c.is_wild or c.color is move.color or c.symbol is card.symbol}
    return any(goes_out(m, rest) for m in {Move.play(c, color) for c in fitting for color in Color})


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
