"""The house bots `random` and `greedy` inside the engine, for playing rounds out at speed."""

from arena.engine import turns
from arena.engine.codes import (
    COLOR_OF,
    DECLINE,
    DRAW_TWO,
    LOWEST,
    MOVE_AT,
    ON_PENALTY,
    ON_SWAP,
    ONE,
    POINTS_OF,
    SKIP,
    SWAP_0,
    SYMBOL_OF,
    WILD,
    WILD_DRAW_FOUR,
)
from arena.engine.position import Position

POLICIES = ("random", "greedy")
_GREEDY = POLICIES.index("greedy")
_MULTIPLIER, _INCREMENT, _64_BITS = 6364136223846793005, 1442695040888963407, 2**64 - 1


class Dice:
    """Knuth's linear congruential generator, read at its high bits. Deals never come from it."""

    def __init__(self, seed: int) -> None:
        self.state = seed & (2**64 - 1)

    def below(self, bound: int) -> int:
        self.state = (self.state * _MULTIPLIER + _INCREMENT) & _64_BITS
        return (self.state >> 32) * bound >> 32


def choose(position: Position, policy: int, dice: Dice) -> int:
    return greedy_move(position) if policy == _GREEDY else random_move(position, dice)


def finish(position: Position, policy: int, dice: Dice) -> int:
    """Plays the round to its end, and returns the winner."""
    while position.offered:
        turns.apply(position, choose(position, policy, dice), True)
    if position.winner < 0:
        raise ValueError("the round offers no move, yet it is not over")
    return position.winner


def random_move(position: Position, dice: Dice) -> int:
    if position.decision == ON_SWAP:
        return position.legal_move(dice.below(position.seats))
    cards = position.playable()
    answers = position.offered ^ cards
    if cards >> WILD_DRAW_FOUR and _would_bluff(position):
        cards ^= ONE << WILD_DRAW_FOUR
    if not cards:
        return MOVE_AT[LOWEST[(answers & -answers) % 67]] if answers else position.legal_move(0)
    count, rest = 1, cards & cards - 1
    while rest:
        count += 1
        rest &= rest - 1
    for _ in range(dice.below(count) if count > 1 else 0):
        cards &= cards - 1
    card = LOWEST[(cards & -cards) % 67]
    return MOVE_AT[card] + dice.below(4) if card >= WILD else card


def greedy_move(position: Position) -> int:
    if position.decision == ON_SWAP:
        return _smallest_hand(position)
    cards = position.playable()
    if not (cards & cards - 1 or cards >> WILD):
        return position.legal_move(0)
    colors = position.hand(position.to_move).by_color()
    threatened = position.hand(position.after(position.to_move)).size <= 2
    best, best_worth = 0, -100_000
    while cards:
        card = LOWEST[(cards & -cards) % 67]
        cards &= cards - 1
        color = longest_color(colors) if card >= WILD else COLOR_OF[card]
        worth = 100 * (colors >> 8 * color & 255) + POINTS_OF[card]
        if card >= WILD:
            worth -= 100 * (100 + SYMBOL_OF[card])
        if threatened:
            worth += 100_000 * _attack(position, card)
        if worth > best_worth:
            best, best_worth = MOVE_AT[card] + (color - 1 if card >= WILD else 0), worth
    return best


def longest_color(colors: int) -> int:
    longest = 1
    for color in range(2, 5):
        if colors >> 8 * color & 255 > colors >> 8 * longest & 255:
            longest = color
    return longest


def _would_bluff(position: Position) -> bool:
    return (
        position.challenges
        and position.decision != ON_PENALTY
        and position.holds_the_color(position.to_move)
    )


def _attack(position: Position, card: int) -> int:
    if card == WILD_DRAW_FOUR:
        return 0 if _would_bluff(position) else 3
    symbol = SYMBOL_OF[card]
    return 2 if symbol == DRAW_TWO else 1 if SKIP <= symbol < DRAW_TWO else 0


def _smallest_hand(position: Position) -> int:
    best, smallest = DECLINE, position.hand(position.to_move).size
    for index in range(position.seats - 1):
        move = position.legal_move(index)
        if position.hand(move - SWAP_0).size < smallest:
            best, smallest = move, position.hand(move - SWAP_0).size
    return best
