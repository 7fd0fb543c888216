"""Contests, members and teams. All that the database holds becomes the contest `main`.

Every user gets a team of their own name. Format 1 did not store the limits that its matches were
played under, so the first process to open the database fills them in from its environment.
"""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_USUAL_CLOCK = (2.0, 0.002)
_INHERITED = ["rules", "seats", "ladder_games", "submissions_per_hour", "rating_system"]
_INHERITED += ["memory_mib", "processes", "open_files", "scratch_mib", "output_kib"]
_INHERITED += ["startup_seconds", "stall_seconds"]
_TALLIES = ["wins", "points", "cards_played", "cards_drawn", "bluffs", "challenges"]
_TALLIES += ["challenges_won", "decisions"]


def upgrade() -> None:
    _contests()
    _people()
    _bots()
    _standings()
    _boards_and_tournaments()
    _matches()
    op.drop_table("rating_tables")


def _columns(kind: Any, names: str, nullable: bool = False) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=nullable) for name in names.split()]


def _link(name: str, table: str, **options: Any) -> sa.Column[int]:
    options.setdefault("nullable", False)
    return sa.Column(name, sa.Integer, sa.ForeignKey(f"{table}.id"), **options)


def _create_in_contest(table: str, *parts: Any) -> None:
    identity = sa.Column("id", sa.Integer, primary_key=True)
    op.create_table(table, identity, _link("contest_id", "contests"), *parts)


def _index(table: str, *columns: str) -> None:
    op.create_index(f"ix_{table}_{'_'.join(columns)}", table, columns)


def _table(name: str) -> sa.Table:
    return sa.Table(name, sa.MetaData(), autoload_with=op.get_bind())


def _add(table: str, links: dict[str, str], **columns: tuple[Any, str]) -> None:
    """Each new column is a type and the SQL that fills it. `links` names their foreign tables."""
    for name, (kind, _) in columns.items():
        op.add_column(table, sa.Column(name, kind))
    values = ", ".join(f'"{name}" = {value}' for name, (_, value) in columns.items())
    op.execute(f"UPDATE {table} SET {values}")
    with op.batch_alter_table(table) as batch:
        for name in columns:
            batch.alter_column(name, nullable=False)
        for name, other in links.items():
            batch.create_foreign_key(f"fk_{table}_{name}", other, [name], ["id"])


def _add_to_main(table: str, links: dict[str, str] | None = None, **more: tuple[Any, str]) -> None:
    main = sa.Integer, "(SELECT id FROM contests)"
    _add(table, {"contest_id": "contests"} | (links or {}), contest_id=main, **more)


def _drop(table: str, *columns: str, link: str = "", unique: str = "") -> None:
    with op.batch_alter_table(table) as batch:
        if link:
            batch.drop_constraint(f"fk_{table}_{link}", type_="foreignkey")
        if unique:
            batch.drop_constraint(f"uq_{table}_{unique}", type_="unique")
        for column in filter(None, (link, *columns)):
            batch.drop_column(column)


def _unique(table: str, *columns: str) -> None:
    with op.batch_alter_table(table) as batch:
        batch.create_unique_constraint(f"uq_{table}_{'_'.join(columns)}", list(columns))


def _contests() -> None:
    op.create_table(
        "contests",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("slug", sa.Text, nullable=False, unique=True),
        *_columns(sa.Text, "title description time_zone opens_zone deadline_zone rating_system"),
        *_columns(sa.Boolean, "private archived"),
        *_columns(sa.Double, "opens deadline", nullable=True),
        *_columns(sa.Integer, "bots_per_team team_size ladder_games submissions_per_hour"),
        *_columns(sa.JSON, "inherited"),
    )
    main: dict[str, Any] = dict.fromkeys(("description", "time_zone", "opens_zone"), "")
    main |= {"slug": "main", "title": "UNO Arena", "private": False, "archived": False}
    main |= {"deadline": sa.text("(SELECT deadline FROM contest)"), "deadline_zone": "UTC"}
    main |= {"bots_per_team": 0, "team_size": 0, "ladder_games": 20_000, "inherited": _INHERITED}
    main |= {"submissions_per_hour": 20, "rating_system": "trueskill"}
    op.execute(_table("contests").insert().values(main))
    op.drop_table("contest")
    owner = _link("contest_id", "contests", primary_key=True)
    op.create_table("usage", owner, *_columns(sa.Double, "seconds at"))
    op.execute("INSERT INTO usage SELECT id, 0, 0 FROM contests")
    who = _link("user_id", "users")
    _create_in_contest("changes", who, *_columns(sa.Double, "at"), *_columns(sa.Text, "text"))
    _index("changes", "contest_id", "id")


def _people() -> None:
    blank = sa.Text, "''"
    _add("users", {}, display_name=blank, email=blank, student_id=blank)
    _create_in_contest(
        "teams",
        *_columns(sa.Text, "name deadline_zone"),
        *_columns(sa.Double, "deadline", nullable=True),
        sa.UniqueConstraint("contest_id", "name"),
    )
    op.execute(
        "INSERT INTO teams (contest_id, name, deadline_zone) SELECT c.id, u.name, '' "
        "FROM contests c, users u WHERE NOT u.admin OR u.id IN (SELECT owner_id FROM bots) "
        "ORDER BY u.id"
    )
    _create_in_contest(
        "members",
        _link("user_id", "users"),
        _link("team_id", "teams", nullable=True),
        *_columns(sa.Text, "role"),
        sa.UniqueConstraint("user_id", "contest_id"),
    )
    _index("members", "contest_id", "id")
    _index("members", "team_id")
    op.execute(
        "INSERT INTO members (contest_id, user_id, team_id, role) SELECT c.id, u.id, t.id, "
        "CASE WHEN u.admin THEN 'organiser' ELSE 'participant' END FROM contests c "
        "CROSS JOIN users u LEFT JOIN teams t ON t.name = u.name WHERE u.name != 'house' "
        "ORDER BY u.id"
    )
    op.execute("CREATE TABLE old_invites AS SELECT * FROM invites")
    op.drop_table("invites")
    _create_in_contest(
        "invites",
        sa.Column("code_hash", sa.Text, nullable=False, unique=True),
        *_columns(sa.Integer, "uses_left"),
        *_columns(sa.Double, "expires_at", nullable=True),
        *_columns(sa.Text, "role"),
        *_columns(sa.Boolean, "members_only"),
        _link("team_id", "teams", nullable=True),
    )
    op.execute(
        "INSERT INTO invites (contest_id, code_hash, uses_left, role, members_only) "
        "SELECT c.id, code_hash, uses_left, 'participant', false FROM contests c, old_invites"
    )
    op.drop_table("old_invites")
    _add_to_main("uploads")


def _bots() -> None:
    team = "(SELECT t.id FROM teams t JOIN users u ON u.name = t.name WHERE u.id = owner_id)"
    newest = "SELECT max(number) FROM versions WHERE bot_id = bots.id"
    _add_to_main(
        "bots",
        {"team_id": "teams"},
        team_id=(sa.Integer, team),
        choices=(sa.Integer, f"coalesce(({newest}), 0)"),
        choice_in_force=(sa.Integer, f"coalesce(active_number, ({newest} AND qualified), 0)"),
    )
    _drop("bots", link="owner_id", unique="name")
    _unique("bots", "team_id", "name")
    _index("bots", "contest_id", "name")
    op.drop_index("ix_versions_state", "versions")
    _add_to_main("versions", choice=(sa.Integer, "number"))
    _index("versions", "state", "contest_id")
    _index("versions", "contest_id", "id")


def _standings() -> None:
    """Ratings follow from the results, and are computed again by this release's method."""
    _create_in_contest(
        "standings",
        *_columns(sa.Integer, "changes rated"),
        *_columns(sa.Double, "rest_until"),
        *_columns(sa.BigInteger, "games"),
        *_columns(sa.Text, "system error"),
    )
    op.execute(
        "INSERT INTO standings (id, contest_id, changes, rated, rest_until, games, system, error) "
        "SELECT r.id, c.id, 1, 0, 0, games, system, '' FROM contests c, rating_tables r"
    )
    if op.get_bind().dialect.name == "postgresql":
        op.execute(
            "SELECT setval(pg_get_serial_sequence('standings', 'id'), max(id)) FROM standings"
        )
    op.drop_table("ratings")
    op.create_table(
        "ratings",
        _link("standings_id", "standings", primary_key=True),
        _link("version_id", "versions", primary_key=True),
        *_columns(sa.Integer, "place"),
        *_columns(sa.JSON, "figures versus"),
    )
    op.drop_index("ix_rating_points_table_id_version_id", "rating_points")
    _add("rating_points", {"standings_id": "standings"}, standings_id=(sa.Integer, "table_id"))
    _drop("rating_points", link="table_id")
    _index("rating_points", "standings_id", "version_id")


def _boards_and_tournaments() -> None:
    links, same = {"standings_id": "standings"}, (sa.Integer, "table_id")
    _add_to_main(
        "boards", links, standings_id=same, terms=(sa.JSON, "rules"), current=(sa.Boolean, "false")
    )
    _drop("boards", link="table_id", unique="key")
    _add_to_main("tournaments", links, standings_id=same, error=(sa.Text, "''"))
    _split_boards_by_clock()
    _drop("boards", "rules", "seats")
    _unique("boards", "contest_id", "key")
    for column in _columns(sa.JSON, "plan candidates", nullable=True):
        op.add_column("tournaments", column)
    _drop("tournaments", "bank", "increment", link="table_id")
    _index("tournaments", "contest_id", "id")


def _split_boards_by_clock() -> None:
    """Tournaments on another clock fed the same board as the ladder. They get their own."""
    run = op.get_bind().execute
    boards, standings, matches, events = map(
        _table, ("boards", "standings", "matches", "tournaments")
    )
    for board in run(boards.select().order_by(boards.c.id)).all():
        on_board = events.c.board_id == board.id
        clocks = set(map(tuple, run(sa.select(events.c.bank, events.c.increment).where(on_board))))
        for bank, increment in sorted(clocks | {_USUAL_CLOCK}):
            terms = {
                "rules": board.rules,
                "seats": board.seats,
                "bank": bank,
                "increment": increment,
            }
            own = {"terms": terms, "key": f"format 1: {board.id} {bank} {increment}"}
            if (bank, increment) == _USUAL_CLOCK:
                run(boards.update().where(boards.c.id == board.id).values(own))
                continue
            blank = {"contest_id": board.contest_id, "changes": 1, "rated": 0, "rest_until": 0}
            fresh = standings.insert().values(blank | {"games": 0, "system": "", "error": ""})
            own["standings_id"] = run(fresh.returning(standings.c.id)).scalar_one()
            copy = {name: value for name, value in board._asdict().items() if name != "id"} | own
            new_id = run(boards.insert().values(copy).returning(boards.c.id)).scalar_one()
            moved = on_board & (events.c.bank == bank) & (events.c.increment == increment)
            theirs = matches.c.tournament_id.in_(sa.select(events.c.id).where(moved))
            run(matches.update().where(theirs).values(board_id=new_id))
            run(events.update().where(moved).values(board_id=new_id))


def _matches() -> None:
    op.drop_index("ix_matches_news", "matches")
    op.drop_index("ix_matches_state_priority_id", "matches")
    op.alter_column("matches", "news", new_column_name="unrated")
    _add_to_main("matches")
    _index("matches", "unrated")
    _index("matches", "state", "contest_id", "priority", "id")
    _index("matches", "contest_id", "id")
    _index("matches", "tournament_id", "id")
    _index("matches", "board_id", "state")
    op.create_table(
        "match_bots",
        _link("match_id", "matches", primary_key=True),
        sa.Column("position", sa.Integer, primary_key=True),
        _link("version_id", "versions"),
        sa.Column("verdict", sa.Text),
        *(sa.Column(name, sa.Integer, nullable=False, server_default="0") for name in _TALLIES),
        sa.Column("cpu_seconds", sa.Double, nullable=False, server_default="0"),
    )
    names = ", ".join(["match_id", "position", "version_id", "verdict", "cpu_seconds", *_TALLIES])
    op.execute(f"INSERT INTO match_bots ({names}) SELECT {names} FROM participants")
    op.drop_table("participants")
    _index("match_bots", "version_id", "match_id")
