"""Tallies, which every table of standings is asked to count, and entries that leave the ladder."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.create_table(
        "tallies",
        sa.Column("standings_id", sa.Integer(), nullable=False),
        sa.Column("seats", sa.Text(), nullable=False),
        sa.Column("counts", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["standings_id"], ["standings.id"], "fk_tallies_standings_id"),
        sa.PrimaryKeyConstraint("standings_id", "seats", name="pk_tallies"),
        sqlite_with_rowid=False,
    )
    for table, name, kind in (
        ("standings", "recounts", sa.Integer()),
        ("standings", "recounted", sa.Integer()),
        ("standings", "rated_at", sa.Double()),
        ("versions", "forfeits_in_a_row", sa.Integer()),
    ):
        op.add_column(table, sa.Column(name, kind, nullable=False, server_default="0"))
    op.add_column("standings", sa.Column("stale_since", sa.Double()))
    op.add_column("versions", sa.Column("left_ladder_at", sa.Double()))
    op.drop_index("ix_matches_unrated", "matches")
    op.drop_column("matches", "unrated")
    op.drop_column("ratings", "versus")
    op.execute("UPDATE standings SET recounts = 1, changes = changes + 1, rest_until = 0")
