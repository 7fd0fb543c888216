"""Passwords and sessions, what a roster says of a member, grading, and probes for copies."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def _required(name: str, kind: Any, *more: Any, **options: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, *more, nullable=False, **options)


def _link(name: str, table: str, **options: Any) -> sa.Column[int]:
    return _required(name, sa.Integer, sa.ForeignKey(f"{table}.id"), **options)


def upgrade() -> None:
    op.add_column("users", _required("password_hash", sa.Text, server_default=""))
    op.add_column("contests", _required("grading", sa.JSON, server_default="{}"))
    op.add_column("members", _required("platform", sa.JSON, server_default="{}"))
    op.add_column("tournaments", sa.Column("outcome", sa.JSON))
    op.create_table(
        "sign_ins",
        _required("secret_hash", sa.Text, primary_key=True),
        _link("user_id", "users", index=True),
        _required("is_link", sa.Boolean),
        _required("expires_at", sa.Double),
        _required("used_by", sa.Text),
        _required("may_reset_until", sa.Double),
    )
    op.create_table(
        "attempts",
        _required("id", sa.Integer, primary_key=True),
        _required("key", sa.Text, index=True),
        _required("at", sa.Double),
    )
    op.create_table(
        "probes",
        _required("id", sa.Integer, primary_key=True),
        _link("contest_id", "contests"),
        _required("state", sa.Text),
        sa.Column("lease", sa.Text),
        sa.Column("lease_ends", sa.Double),
        _required("attempts", sa.Integer),
        _required("error", sa.Text),
        _required("unconfined", sa.Boolean),
        _link("board_id", "boards"),
        _link("version_id", "versions"),
        sa.Column("choices", sa.LargeBinary),
        sa.Column("quirks", sa.LargeBinary),
        sa.UniqueConstraint("board_id", "version_id"),
    )
    op.create_index("ix_probes_state_contest_id", "probes", ["state", "contest_id"])
