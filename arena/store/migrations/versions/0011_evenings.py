"""What an evening's contest needs: drafts, announcements, a freeze, finals and their results."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    _add("contests", sa.Double, "freeze")
    _add("contests", sa.Text, "freeze_zone", "")
    _add("contests", sa.Integer, "runs_per_hour", "240")
    _add("teams", sa.Text, "title", "")
    op.execute("UPDATE teams SET title = name")
    _add("members", sa.Text, "credit", "")
    _add("bots", sa.Integer, "frozen_number")
    _add("versions", sa.Boolean, "published", sa.false())
    _link("versions", "origin_id", "versions")
    _link("boards", "frozen_id", "standings")
    _add("tournaments", sa.Double, "finished_at ends_at cut_at ticked_at")
    _add("tournaments", sa.Double, "minutes", "0")
    _add("tournaments", sa.Integer, "scene", "0")
    _add("tournaments", sa.JSON, "bracket")
    _add("tournaments", sa.Boolean, "for_stage revealed is_result", sa.false())
    op.execute(
        "UPDATE tournaments SET finished_at = coalesce("
        "(SELECT max(finished_at) FROM matches WHERE tournament_id = tournaments.id), created_at"
        ") WHERE state = 'finished'"
    )
    _create_announcements()
    _create_drafts()
    _create_runs()


def _add(table: str, kind: Any, names: str, default: Any = None) -> None:
    for name in names.split():
        column = sa.Column(name, kind, nullable=default is None, server_default=default)
        op.add_column(table, column)


def _link(table: str, name: str, to: str) -> None:
    _add(table, sa.Integer, name)
    with op.batch_alter_table(table) as batch:
        batch.create_foreign_key(f"fk_{table}_{name}", to, [name], ["id"])


def _id_of(name: str, table: str, **options: Any) -> sa.Column[int]:
    return sa.Column(name, sa.Integer, sa.ForeignKey(f"{table}.id"), nullable=False, **options)


def _create_announcements() -> None:
    op.create_table(
        "announcements",
        sa.Column("id", sa.Integer, primary_key=True),
        _id_of("contest_id", "contests"),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("withdrawn", sa.Boolean, nullable=False),
    )
    op.create_index("ix_announcements_contest_id_id", "announcements", ["contest_id", "id"])


def _create_drafts() -> None:
    op.create_table(
        "drafts",
        sa.Column("id", sa.Integer, primary_key=True),
        _id_of("contest_id", "contests"),
        _id_of("team_id", "teams", unique=True),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("edits", sa.Integer, nullable=False),
        sa.Column("changed_at", sa.Double, nullable=False),
        sa.Column("is_kept", sa.Boolean, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "edits",
        _id_of("draft_id", "drafts", primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("editor", sa.Text, nullable=False),
        sa.Column("changes", sa.JSON, nullable=False),
    )


def _create_runs() -> None:
    op.create_table(
        "runs",
        sa.Column("id", sa.Integer, primary_key=True),
        _id_of("contest_id", "contests"),
        _id_of("user_id", "users"),
        _id_of("team_id", "teams"),
        _id_of("rival_id", "versions"),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("state", "error")),
        *(sa.Column(name, sa.LargeBinary) for name in ("files", "replay")),
        sa.Column("asked_at", sa.Double, nullable=False),
        sa.Column("outcome", sa.JSON),
        sa.Column("lease", sa.Text),
        sa.Column("lease_ends", sa.Double),
        sa.Column("attempts", sa.Integer, nullable=False),
        sa.Column("unconfined", sa.Boolean, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_runs_state_contest_id", "runs", ["state", "contest_id"])
    op.create_index("ix_runs_user_id_asked_at", "runs", ["user_id", "asked_at"])
