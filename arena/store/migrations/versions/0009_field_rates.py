"""All standings are computed again, with rates against the field and forfeits kept apart."""

from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.execute("UPDATE standings SET changes = changes + 1, rest_until = 0")
