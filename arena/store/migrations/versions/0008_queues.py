"""A worker says which queues it takes jobs from."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.execute("DELETE FROM workers")
    op.add_column("workers", sa.Column("queues", sa.Text, nullable=False, server_default=""))
