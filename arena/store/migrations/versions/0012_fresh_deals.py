"""Matches with fresh deals, which are counted in laps, and what bots take to start and in sleep."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    for table, old, new in (
        ("matches", "deals", "laps"),
        ("matches", "first_deal", "first_lap"),
        ("tournaments", "deals", "laps"),
    ):
        op.alter_column(table, old, new_column_name=new)
    for table, name, kind in (
        ("matches", "times_dealt", sa.Integer()),
        ("match_bots", "slept_seconds", sa.Double()),
        ("match_bots", "start_seconds", sa.Double()),
        ("versions", "start_seconds", sa.Double()),
    ):
        op.add_column(table, sa.Column(name, kind, nullable=False, server_default="0"))
    _rename_in_brackets()


def _rename_in_brackets() -> None:
    tournaments = sa.table("tournaments", sa.column("id"), sa.column("bracket", sa.JSON))
    connection = op.get_bind()
    for number, rounds in connection.execute(sa.select(tournaments)).all():
        if rounds:
            for played in rounds:
                played["first_lap"] = played.pop("first_deal")
            row = tournaments.update().where(tournaments.c.id == number)
            connection.execute(row.values(bracket=rounds))
