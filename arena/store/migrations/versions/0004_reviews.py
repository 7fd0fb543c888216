"""Reviews, the limit on challenges, the tournaments' share of work, and workers that shirk."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    for table, name, kind, usual in (
        ("contests", "challenges_per_hour", sa.Integer(), "10"),
        ("usage", "owed", sa.Double(), "0"),
    ):
        op.add_column(table, sa.Column(name, kind, nullable=False, server_default=usual))
    op.add_column("workers", sa.Column("idle_beside_work_since", sa.Double))
    links = {"contest": "contests", "board": "boards", "version": "versions", "rival": "versions"}
    op.create_table(
        "reviews",
        sa.Column("id", sa.Integer, primary_key=True),
        *(
            sa.Column(f"{name}_id", sa.Integer, sa.ForeignKey(f"{table}.id"), nullable=False)
            for name, table in links.items()
        ),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("state", "error", "fault")),
        sa.Column("lease", sa.Text),
        sa.Column("lease_ends", sa.Double),
        sa.Column("attempts", sa.Integer, nullable=False),
        sa.Column("unconfined", sa.Boolean, nullable=False),
        sa.Column("findings", sa.JSON),
        sa.UniqueConstraint("board_id", "version_id"),
    )
    op.create_index("ix_reviews_state_contest_id", "reviews", ["state", "contest_id"])
