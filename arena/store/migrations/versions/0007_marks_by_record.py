"""Turns format 2's gradings into verdicts and a sheet, and its plans' names into benchmarks."""

from math import sqrt
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

_VERSIONS = """
SELECT v.id, v.number, v.submitted_at, v.qualified, v.bot_id, b.name, b.team_id, b.disqualified,
  b.active_number, t.kind, t.name AS team
FROM versions v JOIN bots b ON b.id = v.bot_id JOIN teams t ON t.id = b.team_id
WHERE v.contest_id = :contest ORDER BY v.id
"""
_ENTRANTS = "SELECT version_id FROM entrants WHERE tournament_id = :run ORDER BY position"


def upgrade() -> None:
    tables = sa.MetaData()
    tables.reflect(op.get_bind())
    unfinished = "format = 'grading' AND state = 'running'"
    op.execute(
        "UPDATE matches SET state = 'cancelled', lease = NULL WHERE state != 'done' "
        f"AND tournament_id IN (SELECT id FROM tournaments WHERE {unfinished})"
    )
    op.execute(f"UPDATE tournaments SET state = 'cancelled' WHERE {unfinished}")
    for row in op.get_bind().execute(tables.tables["contests"].select()).all():
        _Contest(tables, row).convert()
    op.drop_column("tournaments", "outcome")


class _Contest:
    def __init__(self, tables: sa.MetaData, row: Any) -> None:
        self._tables, self._id, self._connection = tables.tables, row.id, op.get_bind()
        self._beats, self._bonuses = row.grading.get("beats", {}), row.grading.get("rank_bonus", [])
        found = self._connection.execute(sa.text(_VERSIONS), {"contest": row.id})
        self._versions = {version.id: version for version in found}
        self._verdicts: dict[tuple[int, str], int] = {}

    def convert(self) -> None:
        for name in self._beats:
            self._resolve(name)
        runs = self._rows("tournaments", format="grading", state="finished")
        for run in runs:
            self._keep_verdicts(run)
        if runs:
            self._keep_places(runs[-1])
            self._keep_sheet(runs[-1])

    def _rows(self, name: str, **which: Any) -> list[Any]:
        table = self._tables[name]
        own = table.select().filter_by(contest_id=self._id, **which)
        return list(self._connection.execute(own.order_by(table.c.id)))

    def _insert(self, into: str, **values: Any) -> int:
        table = self._tables[into]
        if "contest_id" in table.c:
            values["contest_id"] = self._id
        added = table.insert().values(values).returning(*table.primary_key)
        return int(self._connection.scalars(added).one())

    def _resolve(self, name: str) -> None:
        """A name that fits no bot of the house or the staff gets no row, and grading says so."""
        team, _, bot = name.rpartition("/")
        named = [v for v in self._versions.values() if v.name == bot and team in ("", v.team)]
        house = [version for version in named if version.kind == "house"]
        staffs = {version.bot_id for version in named if version.kind == "staff"}
        if house:
            self._insert("benchmarks", name=name, bot_id=house[-1].bot_id, version_id=house[-1].id)
        elif len(staffs) == 1:
            self._insert("benchmarks", name=name, bot_id=staffs.pop())

    def _keep_verdicts(self, run: Any) -> None:
        """They stand as they were reached, by that release's rule."""
        entrants = self._connection.scalars(sa.text(_ENTRANTS), {"run": run.id})
        rivals = dict(zip(run.plan["beats"], entrants, strict=False))
        share = 1 / self._rows("boards", id=run.board_id)[0].terms["seats"]
        for version, outcome in run.outcome.items():
            for name, found in outcome["results"].items():
                reach = 2.6 * sqrt(share * (1 - share) / found["games"])
                missed = "close" if found["win_rate"] + reach > share else "lost"
                self._verdicts[int(version), name] = self._insert(
                    "verdicts",
                    board_id=run.board_id,
                    tournament_id=run.id,
                    version_id=int(version),
                    rival_id=rivals[name],
                    result="beaten" if found["beaten"] else missed,
                    **{key: found[key] for key in ("games", "win_rate", "forfeited")},
                )

    def _keep_places(self, run: Any) -> None:
        places = {int(version): outcome["place"] for version, outcome in run.outcome.items()}
        for version, own in places.items() if run.plan["bonuses"] else ():
            ahead = [other for other, place in places.items() if place and (not own or place < own)]
            placing = {"behind": ahead, "finalist": bool(own)}
            self._insert("placings", board_id=run.board_id, version_id=version, **placing)

    def _keep_sheet(self, run: Any) -> None:
        possible = sum(self._beats.values()) + max(self._bonuses, default=0)
        sheet = self._insert("sheets", at=run.created_at, tournament_id=run.id, possible=possible)
        # Where a move has brought two graded bots into one team, the one in play is the team's.
        graded = [self._versions[int(version)] for version in run.outcome]
        graded.sort(key=lambda version: version.active_number is not None)
        of_team = {version.team_id: version for version in graded}
        for member in self._rows("members", role="participant", gone=False):
            mark = {"late_days": 0, "verdicts": [], "bonus": 0, "earned": 0}
            if version := of_team.get(member.team_id):
                mark |= {"version_id": version.id, "handed_in_at": version.submitted_at}
                mark |= self._earned(version, run.outcome[str(version.id)])
            else:
                mark["reason"] = self._why_ungraded(member.team_id)
            self._insert(
                "marks", sheet_id=sheet, member_id=member.id, team_id=member.team_id, **mark
            )

    def _earned(self, version: Any, outcome: dict[str, Any]) -> dict[str, Any]:
        if version.disqualified:
            return {"reason": "the bot is disqualified"}
        results = {n: outcome["results"][n] for n in self._beats if n in outcome["results"]}
        bonus = dict(enumerate(self._bonuses, 1)).get(outcome["place"], 0)
        reasons = [
            f"it won {found['win_rate']:.1%} of {found['games']:,} games against {name}"
            + (", with a forfeit" if found["forfeited"] else "")
            for name, found in results.items()
            if not found["beaten"]
        ]
        return {
            "verdicts": [[n, self._beats[n], self._verdicts[version.id, n]] for n in results],
            "bonus": bonus,
            "earned": bonus
            + sum(self._beats[n] for n, found in results.items() if found["beaten"]),
            "reason": "; ".join(reasons),
        }

    def _why_ungraded(self, team_id: int) -> str:
        own = [version for version in self._versions.values() if version.team_id == team_id]
        if not own:
            return "no bot was submitted"
        if own[-1].disqualified:
            return "the bot is disqualified"
        if not own[-1].qualified:
            return f"v{own[-1].number} did not qualify"
        return "its bot came after the grading" if own[-1].active_number else "the bot is retired"
