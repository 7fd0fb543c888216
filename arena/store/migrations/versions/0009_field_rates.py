"""Rates against the field, reviews that keep their games, and what restoring a bot needs."""

import re

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.execute("UPDATE standings SET changes = changes + 1, rest_until = 0")
    op.add_column("bots", sa.Column("retired_number", sa.Integer))
    op.add_column("versions", sa.Column("filename", sa.Text, nullable=False, server_default=""))
    op.add_column("reviews", sa.Column("replay", sa.LargeBinary))
    reviews = sa.table("reviews", sa.column("id"), sa.column("findings", sa.JSON))
    for number, findings in op.get_bind().execute(sa.select(reviews)).all():
        if findings:
            for habit in findings["habits"]:
                habit["text"] = re.sub(r" points\.$", " wins in 100 games.", habit["text"])
            op.get_bind().execute(reviews.update().filter_by(id=number).values(findings=findings))
