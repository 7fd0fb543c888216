"""What bots have counted, and what their moves cost."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any

from arena.analysis.findings import MoveCost
from arena.cli.bots.local_bots import spare_cores
from arena.cli.output import say
from arena.replay.file import Replay

Figures = dict[str, Any]  # of one bot, as `--json` has them


def move_costs(replays: Sequence[Replay], bots: Sequence[Collection[int]]) -> list[MoveCost | None]:
    """Each bot is given as its places. There are none after a forfeit, or if Ctrl-C skips this."""
    if not replays or any(replay.forfeits for replay in replays):
        return []
    from arena.analysis.costs import move_cost  # which most matches need not load

    say("weighing the moves")
    try:
        return [
            move_cost([(replay, places) for replay in replays], spare_cores()) for places in bots
        ]
    except KeyboardInterrupt:
        return []


def with_costs(bots: list[Figures], costs: Sequence[MoveCost | None]) -> list[Figures]:
    return [bot | {"move_cost": cost} for bot, cost in zip(bots, costs, strict=False)] or bots


def figures_lines(bots: Iterable[Figures]) -> Iterator[str]:
    for bot in bots:
        if counted := [f"{what} {amount:,}" for what, amount in bot["counters"].items()]:
            yield f"{bot['name']} counted {', '.join(counted)}."
        if cost := bot.get("move_cost"):
            yield f"{bot['name']}: {move_cost_text(cost)}"


def move_cost_text(found: MoveCost) -> str:
    low, high = found.interval
    return (
        f"its moves cost {found.cost:.1f} wins in 100 games, beside careful play "
        f"({low:.1f} to {high:.1f}). That is an estimate, and no rating."
    )
