"""Made-up students' bots, and the disguises of a copy."""

import ast
import builtins
from random import Random

_SIMPLE = [
    "turn.legal[0]",
    "turn.plays[-1] if turn.plays else turn.legal[0]",
    "max(turn.plays, key=lambda m: m.card.points, default=turn.legal[0])",
    "min(turn.plays, key=lambda m: m.card.is_wild, default=turn.legal[0])",
    "max(turn.plays, key=lambda m: (not m.card.is_wild, m.card.points), default=turn.legal[0])",
]
_IDEAS = [
    "move.card.points / 20",
    "move.color == turn.color",
    "sum(c.color == move.color for c in turn.hand)",
    "len([c for c in turn.hand if c.symbol is move.card.symbol])",
    "(turn.hand_sizes[turn.next_seat] < 4 and move.card.symbol > Symbol.NINE)",
    "move.color in turn.lacks(turn.next_seat)",
    "turn.hand.count(move.card)",
    "(1 if move.card.symbol is Symbol.DRAW_TWO else 0)",
    "int(move.card.symbol in (Symbol.SKIP, Symbol.REVERSE)) * len(turn.hand) / 5",
    "sum(n for card, n in turn.unseen().items() if card.color is move.color) / 9",
    "all(c.color is not move.color or c is move.card for c in turn.hand)",
    "max([c.points for c in turn.hand if c.color == move.color] + [0]) * 0.05",
    "(len(turn.hand) <= 3) * move.card.is_wild",
    "min(turn.hand_sizes) / (1 + move.card.points)",
]


def simple_bot(number: int) -> str:
    return _bot(f"return {_SIMPLE[number % len(_SIMPLE)]}")


def own_bot(seed: int) -> str:
    """A few of the usual ideas, each with a weight of its own."""
    rng = Random(seed)
    terms = [f"{rng.uniform(-2, 3):.2f} * ({idea})" for idea in rng.sample(_IDEAS, 5)]
    lines = "".join(f"    total += {term}\n" for term in terms)
    helper = (
        f"def worth(move, turn):\n    total = -9 * move.card.is_wild\n{lines}    return total\n"
    )
    return _bot(
        "return max(turn.plays, key=lambda m: worth(m, turn), default=turn.legal[0])", helper
    )


def disguised(source: str) -> str:
    """With other names, no comments, and its functions and methods in reverse order."""
    tree = ast.parse(source)
    nodes = list(ast.walk(tree))
    own = {n.name for n in nodes if isinstance(n, ast.FunctionDef | ast.ClassDef)}
    own |= {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    own |= {n.arg for n in nodes if isinstance(n, ast.arg)}
    methods = {n.name for n in nodes if isinstance(n, ast.FunctionDef)} - {"decide", "__init__"}
    own -= {"decide", "__init__", *dir(builtins)}
    names = {name: f"x{number}" for number, name in enumerate(sorted(own))}
    for node in nodes:
        for field in ("id", "arg", "name", "attr"):
            name = getattr(node, field, None)
            kept = isinstance(node, ast.alias | ast.keyword) or (
                field == "attr" and name not in methods
            )
            if name in names and not kept:
                setattr(node, field, names[name])
        if isinstance(node, ast.Module | ast.ClassDef):
            functions = [each for each in node.body if isinstance(each, ast.FunctionDef)]
            node.body = [
                functions.pop() if isinstance(each, ast.FunctionDef) else each for each in node.body
            ]
    return "# All my own work.\n" + ast.unparse(tree)


def _bot(decision: str, helper: str = "") -> str:
    return (
        f"from arena.sdk import *\n\n{helper}\n"
        f"class Mine(Bot):\n    def decide(self, turn):\n        {decision}\n\nserve(Mine)\n"
    )
