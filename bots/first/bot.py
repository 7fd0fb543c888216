"""Always makes the first legal move."""

from arena.sdk import Bot, Move, Turn, serve


class First(Bot):
    def decide(self, turn: Turn) -> Move:
        return turn.legal[0]


if __name__ == "__main__":
    serve(First)
