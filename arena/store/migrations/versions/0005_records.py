"""The tables of format 3. The next two migrations fill them from what format 2 stored."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

_PURPOSES = ("first_games", "placement", "tournament", "ladder", "practice", "challenge")


def upgrade() -> None:
    _widen_tables()
    _create_tables()
    purposes = " ".join(f"WHEN {n} THEN '{name}'" for n, name in enumerate(_PURPOSES, -1))
    op.execute(f"UPDATE matches SET purpose = CASE priority {purposes} END")
    op.drop_table("uploads")  # it only counted the last hour's, for the rate limit


def _required(kind: Any, names: str, default: Any = None) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False, server_default=default) for name in names.split()]


def _texts(names: str) -> list[sa.Column[Any]]:
    return _required(sa.Text, names, "")


def _flags(names: str) -> list[sa.Column[Any]]:
    return _required(sa.Boolean, names, sa.false())


def _link(name: str, table: str, nullable: bool = False, **options: Any) -> sa.Column[int]:
    return sa.Column(name, sa.Integer, sa.ForeignKey(f"{table}.id"), nullable=nullable, **options)


def _source(nullable: bool) -> sa.Column[str]:
    return sa.Column("source", sa.Text, sa.ForeignKey("archives.fingerprint"), nullable=nullable)


def _add(table: str, *columns: sa.Column[Any], **links: str) -> None:
    for column in (*columns, *(sa.Column(name, sa.Integer) for name in links)):
        op.add_column(table, column)
    with op.batch_alter_table(table) as batch:
        for name, other in links.items():
            batch.create_foreign_key(f"fk_{table}_{name}", other, [name], ["id"])


def _widen_tables() -> None:
    _add("users", *_texts("public_name"), *_flags("password_by_token"))
    _add("sign_ins", *_flags("by_token"))
    _add("contests", *_required(sa.Integer, "revision", "1"))
    _add("teams", *_texts("kind group_key"), *_flags("gone"), founder_id="users")
    with op.batch_alter_table("teams") as batch:
        batch.drop_constraint("uq_teams_contest_id_name", type_="unique")
    present = sa.text("NOT gone")
    op.create_index(
        "ix_teams_contest_id_name",
        "teams",
        ["contest_id", "name"],
        unique=True,
        sqlite_where=present,
        postgresql_where=present,
    )
    _add(
        "members",
        *_texts("name email student_id login canvas_id section deadline_zone set_reason"),
        *_flags("gone"),
        *_required(sa.Boolean, "accepted", sa.true()),
        sa.Column("deadline", sa.Double),
        sa.Column("set_points", sa.Double),
        former_team_id="teams",
    )
    _add(
        "changes",
        *_texts("event"),
        *_required(sa.JSON, "facts", "{}"),
        person_id="users",
        team_id="teams",
        to_team_id="teams",
        bot_id="bots",
        rival_id="bots",
    )
    former = *_texts("former_name"), sa.Column("former_number", sa.Integer)
    _add("bots", *former, former_team_id="teams")
    _add("versions", *_texts("substance"), *_flags("erased"), sa.Column("like_house", sa.Text))
    op.create_index("ix_versions_contest_id_substance", "versions", ["contest_id", "substance"])
    _add("matches", *_texts("purpose"))


def _create_in_contest(table: str, *parts: Any) -> None:
    identity = sa.Column("id", sa.Integer, primary_key=True)
    op.create_table(table, identity, _link("contest_id", "contests"), *parts)


def _create_tables() -> None:
    _create_in_contest(
        "handins",
        *_texts("route path name problem"),
        *_required(sa.Double, "at"),
        *_required(sa.Integer, "late_days"),
        *_flags("is_dated"),
        _link("member_id", "members", nullable=True),
        _link("team_id", "teams", nullable=True),
        _source(nullable=True),
        _link("version_id", "versions", nullable=True, index=True),
    )
    op.create_index("ix_handins_contest_id_id", "handins", ["contest_id", "id"])
    op.create_index("ix_handins_member_id_at", "handins", ["member_id", "at"])
    _create_in_contest("starters", _source(nullable=False), *_flags("current"))
    _create_in_contest(
        "benchmarks",
        *_texts("name"),
        _link("bot_id", "bots"),
        _link("version_id", "versions", nullable=True),
        sa.UniqueConstraint("contest_id", "name"),
    )
    op.create_table(
        "gradings",
        _link("tournament_id", "tournaments", primary_key=True),
        _link("user_id", "users"),
        *_required(sa.Integer, "benchmarks bonuses"),
        *_flags("again preview"),
    )
    _create_in_contest(
        "verdicts",
        _link("board_id", "boards", index=True),
        _link("version_id", "versions"),
        _link("rival_id", "versions"),
        _link("tournament_id", "tournaments"),
        *_texts("result"),
        *_required(sa.Integer, "games"),
        *_required(sa.Double, "win_rate"),
        *_flags("forfeited"),
    )
    op.create_table(
        "placings",
        _link("board_id", "boards", primary_key=True),
        _link("version_id", "versions", primary_key=True),
        *_required(sa.JSON, "behind"),
        *_flags("finalist"),
    )
    _create_in_contest(
        "sheets", *_required(sa.Double, "at possible"), _link("tournament_id", "tournaments")
    )
    op.create_table(
        "marks",
        _link("sheet_id", "sheets", primary_key=True),
        _link("member_id", "members", primary_key=True),
        _link("team_id", "teams", nullable=True),
        _link("version_id", "versions", nullable=True),
        sa.Column("handed_in_at", sa.Double),
        sa.Column("set_points", sa.Double),
        *_required(sa.Integer, "late_days"),
        *_required(sa.JSON, "verdicts"),
        *_required(sa.Double, "bonus earned"),
        *_texts("like_house reason quote set_reason"),
    )
