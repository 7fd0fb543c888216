"""Challenges that play until they are settled, and how fast each worker is."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column(
        "matches", sa.Column("most_games", sa.Integer, nullable=False, server_default="0")
    )
    op.add_column("workers", sa.Column("speed", sa.Double, nullable=False, server_default="0"))
