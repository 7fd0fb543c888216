"""Brings a roster into a contest: adds those who are new, updates the rest, and drops nobody."""

from collections.abc import Mapping

from sqlalchemy import select

from arena.classroom.names import squashed
from arena.classroom.roster import Student, read_roster
from arena.config.userfiles import validate
from arena.errors import ConflictError, InputError
from arena.service import accounts, contests, members, teams, views
from arena.service.access import Action
from arena.service.accounts import Details
from arena.service.scope import Call, Scope
from arena.store.models import Member, User
from arena.store.states import HOUSE, LOCAL, Role
from arena.submission.manifest import as_name, unused_name


def import_roster(
    call: Call, content: bytes, columns: Mapping[str, str], dry_run: bool
) -> views.RosterImport:
    """A line with a problem is left out, and the others go in."""
    contests.require(call, Action.ADMIT)  # before the file is read
    roster = read_roster(content, columns)
    with call.write(Action.ADMIT) as scope:
        lines = list(map(_Importer(scope).take, roster.students))
        changed = [line.outcome for line in lines if line.outcome in ("added", "updated")]
        if dry_run:
            scope.session.rollback()
        elif changed:
            scope.log(
                "imported a roster: {} added, {} updated".format(
                    *map(changed.count, ("added", "updated"))
                )
            )
    about = {
        name: getattr(roster, name) for name in ("headings", "columns", "questions", "skipped")
    }
    return views.RosterImport(members=lines, **about)


def _keys(student_id: str, email: str, login: str, canvas_id: str) -> list[tuple[str, str]]:
    """Excel drops a number's leading zeros, so they are not compared."""
    keys = {
        "student number": student_id.lstrip("0"),
        "e-mail address": email,
        "login": login,
        "Canvas ID": canvas_id,
    }
    return [(kind, value.casefold()) for kind, value in keys.items() if value]


class _Importer:
    def __init__(self, scope: Scope) -> None:
        self._scope, self._session = scope, scope.session
        self._taken = {HOUSE, LOCAL, *self._session.scalars(select(User.name))}
        self._by_key: dict[tuple[str, str], Member] = {}
        self._by_name: dict[str, list[Member]] = {}
        self._line_of: dict[int, int] = {}
        for member in self._session.scalars(select(Member).filter_by(contest_id=scope.contest.id)):
            if member.user.token_hash:
                self._by_name.setdefault(squashed(member.user.display_name), []).append(member)
                self._index(member)

    def take(self, student: Student) -> views.RosterLine:
        try:
            member, outcome = self._take(student)
        except InputError as error:
            said = {
                name: getattr(student, name)
                for name in ("user", "name", "email", "student_id", "team")
            }
            return views.RosterLine(line=student.line, **said, outcome="", problem=str(error))
        return views.RosterLine(
            line=student.line, **dict(members.view_of(member)), outcome=outcome, problem=""
        )

    def _take(self, student: Student) -> tuple[Member, str]:
        """Everything that can be wrong is found before anything changes."""
        given = {
            "display_name": student.name,
            "email": student.email,
            "student_id": student.student_id,
        }
        details = validate(Details, {name: value for name, value in given.items() if value})
        team_name = as_name(f"team-{student.team}" if student.team.isdecimal() else student.team)
        if student.team and team_name in ("", HOUSE):
            raise InputError(f"{student.team[:60]!r} cannot be a team's name")
        member, before = self._known(student), None
        team = teams.find_or_make(self._scope, team_name) if team_name else None
        if member is None:
            user = (
                self._returning(student)
                or accounts.new_user(self._session, self._user_name(student), details)[0]
            )
            self._update(user, details)
            member = members.admit(self._scope, user, Role.PARTICIPANT, team)
        else:
            before = members.view_of(member), member.platform
            self._update(member.user, details)
            members.reassign(self._scope, member, Role(member.role), team)
        platform = {
            "login": student.user,
            "canvas_id": student.canvas_id,
            "section": student.section,
        }
        member.platform = member.platform | {
            name: value for name, value in platform.items() if value
        }
        self._index(member)
        self._line_of[member.id] = student.line
        unchanged = before == (members.view_of(member), member.platform)
        return member, "added" if before is None else "unchanged" if unchanged else "updated"

    def _index(self, member: Member) -> None:
        user, platform = member.user, member.platform
        for key in _keys(
            user.student_id, user.email, platform.get("login", ""), platform.get("canvas_id", "")
        ):
            self._by_key[key] = member
        if not platform.get("login"):
            self._by_key.setdefault(("login", user.name), member)

    def _known(self, student: Student) -> Member | None:
        keys = _keys(student.student_id, student.email, student.user, student.canvas_id)
        found = {self._by_key[key]: key[0] for key in keys if key in self._by_key}
        if not found:  # by name, where nothing else that is known of them says otherwise
            unlisted = (
                m
                for m in self._by_name.get(squashed(student.name) or "/", [])
                if m.id not in self._line_of
            )
            found = {m: "name" for m in unlisted if not _contradicts(m, student)}
        if len(found) > 1:
            raise ConflictError(
                " but ".join(f"its {kind} is {m.user.name}'s" for m, kind in found.items())
            )
        member, kind = next(iter(found.items()), (None, ""))
        if member and member.id in self._line_of:
            raise ConflictError(f"line {self._line_of[member.id]} has the same {kind}")
        return member

    def _returning(self, student: Student) -> User | None:
        """From another contest. Anyone can change their address, so that alone proves nothing."""
        if student.student_id:
            same = User.student_id == student.student_id
        elif student.user and student.email:
            same = User.name == as_name(student.user.partition("@")[0])
        else:
            return None
        alike = (
            user
            for user in self._session.scalars(
                select(User).where(same, User.token_hash.is_not(None))
            )
            if user.email.lower() == (student.email.lower() or "/")
            or (student.student_id and squashed(user.display_name) == squashed(student.name))
        )
        return next((user for user in alike if not members.member_for(self._scope, user)), None)

    def _user_name(self, student: Student) -> str:
        wishes = (
            student.user.partition("@")[0],
            student.email.partition("@")[0],
            student.name,
            student.student_id,
        )
        wanted = next(filter(None, map(as_name, wishes)), "student").replace(
            accounts.ERASED, "erased."
        )
        self._taken.add(name := unused_name(wanted, self._taken))
        return name

    def _update(self, user: User, details: Details) -> None:
        """Another contest's details of a person are only added to."""
        manages = accounts.may_manage(self._session, self._scope.caller, user)
        changes = {name: value for name, value in details if manages or not getattr(user, name)}
        if details.student_id and user.student_id.lstrip("0") == details.student_id:
            changes.pop("student_id", None)
        accounts.set_details(user, Details(**changes))


def _contradicts(member: Member, student: Student) -> bool:
    own = (
        member.user.student_id,
        member.user.email,
        member.platform.get("login"),
        member.platform.get("canvas_id"),
    )
    theirs = student.student_id, student.email, student.user, student.canvas_id
    return any(one and other for one, other in zip(own, theirs, strict=True))
