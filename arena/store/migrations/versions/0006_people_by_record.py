"""Turns what format 2 knew by name into records: kinds of team, memberships and the log."""

import re
import time
from string import Formatter
from typing import Any

import sqlalchemy as sa
from alembic import op

from arena.submission.archive import packed_files
from arena.submission.manifest import as_name, group_key, unused_name
from arena.submission.substance import substance_of

revision = "0006"
down_revision = "0005"

# Each sentence of format 2 that names somebody. Any other is kept as it is.
_SENTENCES = (
    "replaced the token of {person}",
    "{verb} the account {person}",
    "changed the {what} of {person}",
    "made sign-in links for {person}",
    "erased the user {person}",
    "removed {person} from the contest",
    "added the administrator {person} as {role} in the team {team}",
    "added the administrator {person} as {role}",
    "added {person} as {role} in the team {team}",
    "added {person} as {role}",
    "made invite {what} in the team {team}",
    "made {person} {role} in the team {team}",
    "made {person} {role}",
    "{verb} with invite {what} in the team {team}",
    "renamed the team {before} to {after}",
    "set the extension of {team} to {what}",
    "moved {team}/{bot} to {to_team}/{moved}, with its last member",
    "moved {team}/{bot} to {to_team}/{moved}",
    "challenged {to_team}/{rival} with {team}/{bot}",
    "{verb} {team}/{bot} v{what}",
    "{verb} {team}/{bot}",
)
_SHAPES = {"what": ".+", "role": "participant|assistant|organiser"}


def upgrade() -> None:
    tables = sa.MetaData()
    tables.reflect(op.get_bind())
    _copy_details(tables)
    _give_teams_a_kind()
    _fingerprint_versions(tables)
    for (contest_id,) in _run("SELECT id FROM contests").all():
        contest = _Contest(tables, contest_id)
        contest.read_log()
        contest.bring_back_the_removed()
        contest.hide_rosters_names()
    op.execute("UPDATE sign_ins SET may_reset_until = 0")  # some were opened with a token
    op.drop_column("members", "platform")
    op.drop_column("changes", "text")


def _run(statement: Any, **values: Any) -> Any:
    return op.get_bind().execute(
        sa.text(statement) if isinstance(statement, str) else statement, values
    )


def _set(table: sa.Table, row_id: int, **values: Any) -> None:
    _run(table.update().where(table.c.id == row_id).values(values))


def _insert(table: sa.Table, **values: Any) -> int:
    return int(_run(table.insert().values(values).returning(table.c.id)).scalar())


def _details_of(user: Any) -> dict[str, str]:
    return {"name": user.display_name, "email": user.email, "student_id": user.student_id}


def _copy_details(tables: sa.MetaData) -> None:
    members = tables.tables["members"]
    users = {user.id: user for user in _run("SELECT * FROM users")}
    for member in _run(members.select()).all():
        _set(members, member.id, **_details_of(users[member.user_id]), **member.platform)
    op.execute(
        "UPDATE members SET deadline = (SELECT deadline FROM teams WHERE id = team_id), "
        "deadline_zone = (SELECT deadline_zone FROM teams WHERE id = team_id) "
        "WHERE team_id IS NOT NULL"
    )


def _give_teams_a_kind() -> None:
    """A team that nobody is in may be a removed student's, so it is not taken for the staff's."""
    inside = "SELECT 1 FROM members WHERE team_id = teams.id"
    op.execute(
        f"UPDATE teams SET kind = CASE WHEN name = 'house' THEN 'house' WHEN EXISTS ({inside}) "
        f"AND NOT EXISTS ({inside} AND role = 'participant') THEN 'staff' ELSE 'participants' END"
    )


def _fingerprint_versions(tables: sa.MetaData) -> None:
    versions = tables.tables["versions"]
    for (source,) in _run("SELECT DISTINCT source FROM versions").all():
        content = _run("SELECT content FROM archives WHERE fingerprint = :f", f=source).scalar()
        substance = substance_of(packed_files(bytes(content)))
        _run(versions.update().where(versions.c.source == source).values(substance=substance))


def _pattern(sentence: str) -> str:
    return "".join(
        re.escape(words) + (f"(?P<{name}>{_SHAPES.get(name, '[^ /,]+')})" if name else "")
        for words, name, _, _ in Formatter().parse(sentence)
    )


class _Contest:
    def __init__(self, tables: sa.MetaData, contest_id: int) -> None:
        self._id, self._tables = contest_id, tables.tables
        self._users = {user.name: user for user in _run("SELECT * FROM users")}
        # The log is read backwards, and these follow it to the names of that time.
        self._teams: dict[str, int] = {team.name: team.id for team in self._rows("teams")}
        self._bots = {(bot.team_id, bot.name): bot.id for bot in self._rows("bots")}
        self._members = self._rows("members")
        self._named_here = {member.user_id for member in self._members}
        self._registered: set[int] = set()
        self._removed: set[int] = set()
        self._renamed: set[int] = set()

    def _rows(self, name: str) -> list[Any]:
        table = self._tables[name]
        own = table.select().where(table.c.contest_id == self._id)
        return list(_run(own.order_by(table.c.id)))

    def read_log(self) -> None:
        for change in reversed(self._rows("changes")):
            if change.text.startswith("registered with"):
                self._registered.add(change.user_id)
            _set(self._tables["changes"], change.id, event="sentence", **self._event(change.text))

    def _event(self, text: str) -> dict[str, Any]:
        for sentence in _SENTENCES:
            if found := re.fullmatch(_pattern(sentence), text):
                return self._with_ids(sentence, found.groupdict())
        return {"facts": {"sentence": "{what}", "what": text}}

    def _with_ids(self, sentence: str, facts: dict[str, str]) -> dict[str, Any]:
        """A name that fits no record stays among the facts."""
        ids: dict[str, int] = {
            key: self._team(facts.pop(key)) for key in ("team", "to_team") if key in facts
        }
        if user := self._users.get(facts.get("person", "")):
            ids["person"] = user.id
            self._named_here.add(user.id)
            if sentence.startswith("removed"):
                self._removed.add(user.id)
        if "after" in facts:
            ids["team"] = self._team(facts["after"])
            self._teams[facts["before"]] = self._teams.pop(facts["after"])
            self._renamed.add(ids["team"])
        if "moved" in facts and (moved := self._bots.pop((ids["to_team"], facts["moved"]), None)):
            self._bots[ids["team"], facts["bot"]] = moved
            sentence = sentence.replace("{moved}", "{bot}")
            del facts["moved"]
        for key, team in (("bot", "team"), ("rival", "to_team")):
            if key in facts and (bot := self._bots.get((ids[team], facts[key]))):
                ids[key] = bot
        facts = {key: value for key, value in facts.items() if key not in ids}
        return {f"{key}_id": value for key, value in ids.items()} | {
            "facts": facts | {"sentence": sentence}
        }

    def _team(self, name: str) -> int:
        """Format 2 deleted a team that its last member left."""
        if name not in self._teams:
            gone = {"name": name, "kind": "participants", "gone": True, "deadline_zone": ""}
            self._teams[name] = _insert(self._tables["teams"], contest_id=self._id, **gone)
        return self._teams[name]

    def _founder(self, team: Any) -> Any:
        """The person that it is named after, or was at first."""
        names = {team.name, *(name for name, own in self._teams.items() if own == team.id)}
        names |= {re.sub(r"-\d+$", "", name) for name in names}
        inside = {member.user_id for member in self._members if member.team_id == team.id}
        fitting = (
            user
            for user in self._users.values()
            if user.id in self._named_here and names & {user.name, as_name(user.display_name)}
        )
        return max(fitting, key=lambda user: user.id in inside, default=None)

    def bring_back_the_removed(self) -> None:
        """As members who are gone, each with the team that they left empty."""
        peopled, empty = {member.team_id for member in self._members}, {}
        for team in self._rows("teams"):
            if team.kind != "house" and (founder := self._founder(team)):
                _set(self._tables["teams"], team.id, founder_id=founder.id)
                if not (team.gone or team.id in peopled):
                    empty[founder.id] = team.id
            elif team.kind != "house" and team.id not in self._renamed:
                _set(self._tables["teams"], team.id, group_key=group_key(team.name))
        absent = self._removed - {member.user_id for member in self._members}
        for user in self._users.values():
            if user.id in absent and user.token_hash:
                gone = {"role": "participant", "gone": True, "team_id": empty.get(user.id)}
                own = {"contest_id": self._id, "user_id": user.id, **_details_of(user)}
                _insert(self._tables["members"], **own, **gone)

    def hide_rosters_names(self) -> None:
        """Only those who registered by themselves chose to be shown under their name."""
        users = {user.id: user for user in self._users.values()}
        for user_id in self._registered:
            chosen = users[user_id].display_name or users[user_id].name
            _set(self._tables["users"], user_id, public_name=chosen)
        teams = self._rows("teams")
        taken = {team.name for team in teams}
        for team in teams:
            founder = users.get(team.founder_id)
            real = as_name(founder.display_name) if founder else ""
            was_chosen = team.founder_id in self._registered or team.id in self._renamed
            if real and team.name.startswith(real[:34]) and not (was_chosen or team.gone):
                taken.add(name := unused_name(f"solo-{team.id}", taken))
                _set(self._tables["teams"], team.id, name=name)
                _insert(
                    self._tables["changes"],
                    contest_id=self._id,
                    user_id=self._users["local"].id,
                    at=time.time(),
                    event="renamed_team",
                    text="",
                    team_id=team.id,
                    facts={"before": team.name, "after": name},
                )
