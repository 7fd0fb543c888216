"""Tells a student's team from the other groups that a learning platform has them in."""

import re
from collections import Counter
from collections.abc import Sequence

from arena.classroom.names import squashed, words

LARGEST_USUAL_TEAM = 6  # a larger group may well be a lab section
_BLANK = re.compile(
    r"|na|none|null|tbd|tba|unassigned|notassigned|no(group|team)s?|keine(gruppen?)?"
    r"|(aucun|pasde)(groupes?)?|ninguno|(sin|nohay)grupos?|ingen(grupper?)?"
)
_TEAM = re.compile(r"(team|pair|project|projekt|equipe|equipo|lag)\d*")
_SECTION = re.compile(r"(lab|labs|section|tutorial|seminar|lecture|class|cohort|tp|td|ubung)\d*")


def is_blank(cell: str) -> bool:
    """It says, in some way, that there is nothing."""
    return bool(_BLANK.fullmatch(squashed(cell)))


def listed_in(cell: str) -> list[str]:
    return [part.strip() for part in cell.split(",") if part.strip()]


def teams_from(cells: Sequence[str]) -> list[list[str]]:
    """For each cell, the groups in it that could be the team."""
    lists = [listed_in(cell) for cell in cells]
    sizes = Counter(group for groups in lists for group in groups)

    def unlikeness(group: str) -> tuple[bool, bool, int]:
        return not _has_word(_TEAM, group), _has_word(_SECTION, group), sizes[group]

    # A group that someone has beside a likelier one is nobody's team.
    sections = {
        group
        for groups in lists
        for group in groups
        if len(groups) > 1 and _is_a_section(group, sizes[group])
    }
    sections |= {
        group
        for groups in lists
        for group in groups
        if unlikeness(group) > min(map(unlikeness, groups)) and not _has_word(_TEAM, group)
    }
    if sections:
        sections |= {group for group, size in sizes.items() if _is_a_section(group, size)}
    return [[group for group in groups if group not in sections] for groups in lists]


def _is_a_section(group: str, size: int) -> bool:
    return not _has_word(_TEAM, group) and (size > LARGEST_USUAL_TEAM or _has_word(_SECTION, group))


def _has_word(kind: re.Pattern[str], group: str) -> bool:
    return any(map(kind.fullmatch, words(group)))
