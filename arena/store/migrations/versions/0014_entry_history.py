"""A history of each bot's entry, pieced together from its uploads and the log."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"
_Change = tuple[float, int | None]  # when, and the number of the entry from then on


def upgrade() -> None:
    table = op.create_table(
        "entry_changes",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("bot_id", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer()),
        sa.Column("at", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(["bot_id"], ["bots.id"], "fk_entry_changes_bot_id"),
        sa.PrimaryKeyConstraint("id", name="pk_entry_changes"),
    )
    op.create_index("ix_entry_changes_bot_id_id", "entry_changes", ["bot_id", "id"])
    connection, known = op.get_bind(), _known_changes()
    bots = sa.text(
        "SELECT bots.id, active_number, frozen_number, retired_number, contests.freeze "
        "FROM bots JOIN contests ON contests.id = bots.contest_id ORDER BY bots.id"
    )
    rows = [
        {"bot_id": bot.id, "at": at, "number": number}
        for bot in connection.execute(bots).all()
        for at, number in _history(bot, sorted(known[bot.id], key=lambda change: change[0]))
    ]
    op.bulk_insert(table, rows)
    op.drop_column("bots", "frozen_number")
    op.drop_column("bots", "retired_number")


def _known_changes() -> dict[int, list[_Change]]:
    """An upload is taken to have become the entry when it was sent."""
    connection, changes = op.get_bind(), defaultdict(list)
    uploads = sa.text(
        "SELECT bot_id, submitted_at, number FROM versions WHERE qualified ORDER BY id"
    )
    for bot, at, number in connection.execute(uploads):
        changes[bot].append((at, number))
    choices = sa.text(
        "SELECT bot_id, at, facts FROM changes WHERE event IN ('activated', 'retired') ORDER BY id"
    )
    for bot, at, facts in connection.execute(choices.columns(facts=sa.JSON)):
        changes[bot].append((at, facts.get("number")))
    return changes


def _history(bot: Any, known: list[_Change]) -> Iterator[_Change]:
    """What its row says of the freeze and of the present overrules what was pieced together."""
    last = max((at for at, _ in known), default=0)
    if bot.freeze is not None and bot.frozen_number != bot.active_number:
        yield from (change for change in known if change[0] <= bot.freeze)
        yield bot.freeze, bot.frozen_number
        known, last = [c for c in known if c[0] > bot.freeze], max(last, bot.freeze + 0.001)
    yield from known
    if bot.active_number is None and bot.retired_number:
        yield last, bot.retired_number
    yield last, bot.active_number
