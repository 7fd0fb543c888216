"""A worker says which queues it takes jobs from, and requests hand it their heavy work."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.execute("DELETE FROM workers")
    op.add_column("workers", sa.Column("queues", sa.Text, nullable=False, server_default=""))
    texts = ("state", "error", "name", "key", "refusal")
    op.create_table(
        "errands",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("contest_id", sa.Integer, sa.ForeignKey("contests.id"), nullable=False),
        *(sa.Column(name, sa.Text, nullable=False) for name in texts),
        *(sa.Column(name, sa.Double, nullable=False) for name in ("asked_at", "rest_until")),
        *(sa.Column(name, sa.JSON, nullable=False) for name in ("caller", "arguments")),
        *(sa.Column(name, sa.LargeBinary) for name in ("file", "answer")),
        sa.Column("lease", sa.Text),
        sa.Column("lease_ends", sa.Double),
        sa.Column("attempts", sa.Integer, nullable=False),
        sa.Column("unconfined", sa.Boolean, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_errands_state_contest_id", "errands", ["state", "contest_id"])
    op.create_index("ix_errands_key", "errands", ["key"])
