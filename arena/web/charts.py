"""The arithmetic behind the bars, the heat map and the rating chart."""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from itertools import groupby
from typing import Any

View = dict[str, Any]
Record = Sequence[int]  # games together, own wins, the rival's wins
_HEAT_STEPS = (0.01, 0.03, 0.07, 0.15)
_CHART_WIDTH, _CHART_HEIGHT = 600, 200


def standing_rows(standings: list[View]) -> list[View]:
    """Adds where each bar of mu ± 3 sigma lies, in percent, and whether the row is in a tie."""
    rated = [row for row in standings if row["games"]]
    low = min((row["mu"] - 3 * row["sigma"] for row in rated), default=0)
    scale = 100 / ((max((row["mu"] + 3 * row["sigma"] for row in rated), default=1) - low) or 1)
    return [
        row
        | {
            "left": round((row["score"] - low) * scale, 1),
            "width": round(6 * row["sigma"] * scale, 1),
            "centre": round((row["mu"] - low) * scale, 1),
            "tied": row["tied_with_next"] or (place > 0 and standings[place - 1]["tied_with_next"]),
        }
        for place, row in enumerate(standings)
    ]


def share_of(record: Record) -> float:
    decided = record[1] + record[2]
    return record[1] / decided if decided else 0.5


def heat_level(share: float) -> int:
    """From 0, far behind, through 4, level, to 8."""
    steps = sum(abs(share - 0.5) > step for step in _HEAT_STEPS)
    return 4 + steps if share > 0.5 else 4 - steps


def heat_rows(
    grid: View, link: Callable[[int, str, str], str], tournament: int
) -> list[tuple[str, list[Any]]]:
    def cell(name: str, rival: str, record: Record) -> tuple[int, int, str, str]:
        share = share_of(record)
        words = f"{name} won {record[1]:,}, {rival} won {record[2]:,}"
        return heat_level(share), round(share * 100), link(tournament, name, rival), words

    return [
        (
            name,
            [
                record and cell(name, rival, record)
                for rival, record in zip(grid["columns"], records, strict=True)
            ],
        )
        for name, records in grid["rows"]
    ]


def history_chart(history: list[View]) -> View:
    """Updates are spaced evenly, since a ladder plays in bursts with long rests between."""
    low = min(point["mu"] - 3 * point["sigma"] for point in history)
    high = max(point["mu"] + 3 * point["sigma"] for point in history)
    step = _CHART_WIDTH / len(history)

    def outline(points: list[tuple[int, View]], sigmas: int) -> list[str]:
        heights = [(i, (high - p["mu"] - sigmas * p["sigma"]) / (high - low)) for i, p in points]
        return [
            f"{(i + end) * step:.1f},{y * _CHART_HEIGHT:.1f}" for i, y in heights for end in (0, 1)
        ]

    series = []
    for version, group in groupby(enumerate(history), key=lambda pair: pair[1]["version"]):
        points = list(group)
        band = " ".join(outline(points, 3) + outline(points, -3)[::-1])
        line = " ".join(outline(points, 0))
        series.append(
            {"version": version, "x": round(points[0][0] * step), "band": band, "line": line}
        )
    first, last = (datetime.fromtimestamp(history[end]["at"], UTC) for end in (0, -1))
    return {
        "series": series,
        "low": low,
        "high": high,
        "first": f"{first:%d %b %H:%M}",
        "last": f"{last:%d %b %H:%M} UTC",
    }
