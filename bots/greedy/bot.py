"""Holds its wilds, plays to its longest colour, and attacks a seat that is about to go out."""

from arena.sdk import Bot, Card, Color, Decision, Move, Symbol, Turn, WildDrawFour, serve

ATTACKS = {Symbol.SKIP: 1, Symbol.REVERSE: 1, Symbol.DRAW_TWO: 2, Symbol.WILD_DRAW_FOUR: 3}


class Greedy(Bot):
    def decide(self, turn: Turn) -> Move:
        if turn.decision is Decision.SWAP:
            return swap_for_smallest_hand(turn)
        plays = turn.plays
        if len(plays) < 2:
            return turn.legal[0]
        colors = [card.color for card in turn.hand]
        threatened = turn.hand_sizes[turn.next_seat] <= 2
        return max(plays, key=lambda move: worth(move, turn, colors, threatened))


def worth(move: Move, turn: Turn, colors: list[Color | None], threatened: bool) -> float:
    card = move.card
    assert card
    value = colors.count(move.color) + card.points / 100
    if card.is_wild:
        value -= 100 + card.symbol
    if threatened and not (card is Card.WILD_DRAW_FOUR and risks_challenge(turn, colors)):
        value += 1000 * ATTACKS.get(card.symbol, 0)
    return value


def risks_challenge(turn: Turn, colors: list[Color | None]) -> bool:
    open_to_challenge = turn.rules.wild_draw_four is WildDrawFour.CHALLENGE
    return open_to_challenge and not turn.pending_draw and turn.color in colors


def swap_for_smallest_hand(turn: Turn) -> Move:
    sizes = turn.hand_sizes

    def size_after(move: Move) -> float:
        return sizes[turn.seat] - 0.5 if move.swap_with is None else sizes[move.swap_with]

    return min(turn.legal, key=size_after)


if __name__ == "__main__":
    serve(Greedy)
