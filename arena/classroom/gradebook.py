"""Marks as a sheet that a learning platform can import."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Any

from pydantic import BaseModel, ConfigDict


class Layout(StrEnum):
    PLAIN = "plain"  # Moodle imports it too, and asks which column is which
    CANVAS = "canvas"


class Mark(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)

    user: str
    name: str
    email: str
    student_id: str
    team: str
    bot: str
    points: float
    passed: list[str]
    bonus: float
    reason: str
    login: str
    canvas_id: str
    section: str


def usual_layout(marks: Sequence[Mark]) -> Layout:
    return Layout.CANVAS if any(mark.canvas_id for mark in marks) else Layout.PLAIN


def grade_rows(
    marks: Sequence[Mark], layout: Layout, title: str, possible: float
) -> list[list[Any]]:
    if layout is Layout.CANVAS:
        # Canvas wants these five first, and takes every other column for an assignment.
        rows: list[list[Any]] = [["Student", "ID", "SIS User ID", "SIS Login ID", "Section", title]]
        rows.append(["Points Possible", "", "", "", "", _number(possible)])
        return rows + [
            [m.name or m.user, m.canvas_id, m.student_id, m.login, m.section, _number(m.points)]
            for m in marks
        ]
    rows = [
        [
            "Name",
            "Username",
            "ID number",
            "Email address",
            "Team",
            "Points",
            "Passed",
            "Bonus",
            "Reason",
            "Bot",
        ]
    ]
    return rows + [
        [
            m.name,
            m.login or m.user,
            m.student_id,
            m.email,
            m.team,
            _number(m.points),
            " ".join(m.passed),
            _number(m.bonus),
            m.reason,
            m.bot,
        ]
        for m in marks
    ]


def _number(points: float) -> float:
    return int(points) if points.is_integer() else round(points, 4)
