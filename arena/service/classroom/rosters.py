"""Brings a roster into a contest: adds those who are new, updates the rest, and drops nobody."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress

from sqlalchemy import select

from arena.calls import messages
from arena.calls.enums import Role
from arena.classroom.names import squashed
from arena.classroom.roster import Student, read_roster
from arena.config.userfiles import validate
from arena.errors import ConflictError, InputError
from arena.service.access import Action, administers
from arena.service.catalog import use_case
from arena.service.events import Event
from arena.service.people import accounts, links, members, moves, teams
from arena.service.scope import Call, Scope
from arena.store.models import Contest, Member, Team, User
from arena.store.states import HOUSE, LOCAL, TeamKind
from arena.submission.manifest import as_name, group_key, unused_name


@use_case
def import_roster(
    call: Call, request: messages.ImportRosterRequest
) -> messages.ImportRosterResponse:
    """A line with a problem is left out, and the others go in."""
    call.require(Action.ADMIT)  # before the file is read
    roster = read_roster(request.content, request.columns, request.encoding)
    with call.write(Action.ADMIT, dry_run=request.dry_run) as scope:
        importer = _Importer(scope, roster.students)
        lines = list(map(importer.take, roster.students))
        absent = importer.absent() if lines else []
        counts = Counter(line.outcome for line in lines)
        added = counts["added"] + counts["invited"] + counts["restored"]
        if added or counts["updated"]:
            scope.log(Event.IMPORTED, added=added, updated=counts["updated"])
    return messages.ImportRosterResponse(
        headings=roster.headings,
        columns=roster.columns,
        questions=roster.questions,
        members=lines,
        skipped=roster.skipped,
        absent=absent,
        encoding=roster.encoding,
    )


def _keys(student_id: str, email: str, login: str, canvas_id: str) -> list[tuple[str, str]]:
    """Excel drops a number's leading zeros, so they are not compared."""
    keys = {
        "student number": student_id.lstrip("0"),
        "e-mail address": email,
        "login": login.lstrip("0"),
        "Canvas ID": canvas_id,
    }
    return [(kind, value.casefold()) for kind, value in keys.items() if value]


def _keys_of(member: Member) -> list[tuple[str, str]]:
    return _keys(member.student_id, member.email, member.login, member.canvas_id)


class _Importer:
    def __init__(self, scope: Scope, students: Sequence[Student]) -> None:
        self._scope, self._session = scope, scope.session
        self._taken = {HOUSE, LOCAL, *self._session.scalars(select(User.name))}
        self._by_key: dict[tuple[str, str], Member] = {}
        self._by_name: dict[str, list[Member]] = defaultdict(list)
        self._line_of: dict[int, int] = {}
        here = {"contest_id": scope.contest.id}
        everyone = select(Member).filter_by(**here).order_by(Member.gone.desc(), Member.id)
        self._enrolled = [m for m in self._session.scalars(everyone) if m.user.token_hash]
        for member in self._enrolled:
            self._by_name[squashed(member.name)].append(member)
            self._index(member)
        self._elsewhere: dict[tuple[str, str], list[Member]] = defaultdict(list)
        for member in self._in_the_callers_other_contests():
            for key in _keys_of(member):
                self._elsewhere[key].append(member)
        present = select(Team).filter_by(**here, kind=TeamKind.PARTICIPANTS, gone=False)
        self._groups = {team.group_key: team for team in self._session.scalars(present)}
        for student in students:
            with suppress(InputError):
                self._recognise_team(student)

    def take(self, student: Student) -> messages.RosterLine:
        try:
            member, outcome, effects = self._take(student)
        except InputError as error:
            said = {
                name: getattr(student, name)
                for name in ("user", "name", "email", "student_id", "team")
            }
            return messages.RosterLine(line=student.line, **said, outcome="", problem=str(error))
        view = members.view_of(self._scope, member).model_copy(update={"effects": effects})
        return messages.RosterLine(line=student.line, **dict(view), outcome=outcome, problem="")

    def absent(self) -> list[messages.Member]:
        return [
            members.view_of(self._scope, member)
            for member in self._enrolled
            if member.role == Role.PARTICIPANT and not (member.gone or member.id in self._line_of)
        ]

    def _take(self, student: Student) -> tuple[Member, str, list[str]]:
        """Everything that can be wrong is found before anything changes."""
        scope, member = self._scope, self._known(student)
        if member:
            self._line_of[member.id] = student.line
        given = {"display_name": student.name, "email": student.email}
        given["student_id"] = student.student_id
        details = validate(
            messages.SetMemberRequest, {name: value for name, value in given.items() if value}
        )
        if student.problem:
            raise InputError(student.problem)
        team = self._team_for(student, member)
        had = moves.holdings_of(
            scope, member if team and member and team is not member.team else None
        )
        if member:
            outcome, before = "restored" if member.gone else "", self._record(member)
            role = Role.PARTICIPANT if member.gone else Role(member.role)
            members.admit(scope, member.user, role, team, agreed=False)
        else:
            user = self._returning(student)
            # Admitting them at once must not end a link that they have yet to use.
            agreed = user is None or (
                administers(scope.caller) and not links.unsafe_in(scope, user)
            )
            user = user or accounts.new_user(self._session, self._user_name(student))[0]
            member = members.admit(scope, user, Role.PARTICIPANT, team, agreed)
            outcome, before = "added" if agreed else "invited", ()
        if member.student_id.lstrip("0") == details.student_id:
            details = details.model_copy(update={"student_id": None})
        accounts.record_details(member, details)
        member.login = student.user or member.login
        member.canvas_id = student.canvas_id or member.canvas_id
        member.section = student.section or member.section
        self._index(member)
        self._line_of[member.id] = student.line
        outcome = outcome or ("unchanged" if before == self._record(member) else "updated")
        return member, outcome, moves.effects_on(scope, member, had) if had.team else []

    def _record(self, member: Member) -> tuple[object, ...]:
        return members.view_of(self._scope, member), member.login, member.canvas_id, member.section

    def _index(self, member: Member) -> None:
        self._by_key |= dict.fromkeys(_keys_of(member), member)
        if not member.login:
            self._by_key.setdefault(("login", member.user.name), member)

    def _recognise_team(self, student: Student) -> None:
        """One that students named themselves is the roster's group if they are listed in it."""
        member, key = self._known(student), group_key(student.team)
        team = member.team if member and not member.gone else None
        is_theirs = team and team.kind == TeamKind.PARTICIPANTS and group_key(team.name) == key
        if team and is_theirs and key not in self._groups:
            team.group_key, self._groups[key] = key, team

    def _team_for(self, student: Student, member: Member | None) -> Team | None:
        if not student.team:
            return None
        key = group_key(student.team)
        name = as_name(f"team-{student.team}" if student.team.isdecimal() else student.team)
        if not key or name in ("", HOUSE):
            raise InputError(f"{student.team[:60]!r} cannot be a team's name")
        if key not in self._groups or self._groups[key].gone:
            former = teams.left_by(self._scope, member) if member else []
            self._groups[key] = next((t for t in former if t.group_key == key), None) or teams.make(
                self._scope,
                teams.free_name(self._scope, name),
                TeamKind.PARTICIPANTS,
                key,
                student.team,
            )
        return self._groups[key]

    def _known(self, student: Student) -> Member | None:
        keys = _keys(student.student_id, student.email, student.user, student.canvas_id)
        found = {self._by_key[key]: key[0] for key in keys if key in self._by_key}
        if not found:  # by name, where nothing else that is known of them says otherwise
            found = {
                member: "name"
                for member in self._by_name.get(squashed(student.name) or "/", [])
                if member.id not in self._line_of and not dict(keys).keys() & dict(_keys_of(member))
            }
        if len(found) > 1:
            raise ConflictError(
                " but ".join(f"its {kind} is {m.user.name}'s" for m, kind in found.items())
            )
        member, kind = next(iter(found.items()), (None, ""))
        if member and member.id in self._line_of:
            raise ConflictError(f"line {self._line_of[member.id]} has the same {kind}")
        return member

    def _in_the_callers_other_contests(self) -> Iterator[Member]:
        """What any other contest has on record is neither theirs to learn nor to be trusted."""
        scope = self._scope
        for contest in self._session.scalars(select(Contest).where(Contest.id != scope.contest.id)):
            if Scope.of(self._session, scope.caller, contest).may(Action.INSPECT):
                known = select(Member).filter_by(contest_id=contest.id, accepted=True)
                yield from (m for m in self._session.scalars(known) if m.user.token_hash)

    def _returning(self, student: Student) -> User | None:
        """Two things must agree: numbers, logins and addresses are given out again."""
        keys = _keys(student.student_id, student.email, student.user, student.canvas_id)
        for member in (each for key in keys for each in self._elsewhere.get(key, [])):
            same_name = bool(student.name) and squashed(member.name) == squashed(student.name)
            agreeing = len(set(keys) & set(_keys_of(member))) + same_name
            if agreeing > 1 and not members.record_of(self._scope, member.user):
                return member.user
        return None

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
