"""A term played at random. No step changes what belongs to somebody who had no part in it."""

import re
import shutil
import tempfile
from collections import defaultdict
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule
from sqlalchemy import select

from arena.calls.messages import ContestSettings
from arena.errors import DeniedError, InputError
from arena.service.direct import Direct
from arena.service.play import entrants
from arena.store.classroom import Verdict
from arena.store.models import Change, Member
from tests.support.contests import pretend_all, sqlite_arena
from tests.support.terms import PLAN, days_from_now, new_term

NAMES = ["ann", "bob", "the", "house-fan", "eve"]
STUDENTS = st.sampled_from(NAMES)
BOTS = st.sampled_from(["b3", "b900"])  # one beats only `first`, and one both benchmarks
GROUPS = st.sampled_from(["07", "7", "owls", "staff"])


def subjects_of(event):
    people = {("user", each) for each in (event.user_id, event.person_id)}
    return people | {("team", each) for each in (event.team_id, event.to_team_id) if each}


class AnyTerm(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.home = Path(tempfile.mkdtemp())
        self.arena = sqlite_arena(self.home)
        roster = "Login,Team\nann,07\nbob,07\nthe,\nhouse-fan,\neve,"
        self.term = new_term(self.arena, roster, PLAN, deadline=days_from_now(1))
        self.staff = Direct(self.term.staff)
        self.erased, self.ever = set(), defaultdict(set)
        for name, bot in (("ann", "b900"), ("the", "b3"), ("eve", "b900")):
            self.term.upload(name, bot)
        self.term.extend("eve", 2)
        self.term.grade()

    def teardown(self):
        self.arena.close()
        shutil.rmtree(self.home)

    def records(self):
        """By user: their team, their entry, their extension and their row in the sheet."""
        listed, marks = self.term.members(), self.term.marks()
        with self.arena.db.read() as session:
            members = session.scalars(select(Member).filter_by(gone=False)).all()
            field = entrants.one_for_each_team(session, members[0].contest_id)
            verdicts = session.execute(select(Verdict.__table__).order_by(Verdict.id)).all()
            subjects = (
                Change.id,
                Change.user_id,
                Change.person_id,
                Change.team_id,
                Change.to_team_id,
            )
            events = {row.id: row for row in session.execute(select(*subjects))}
        people = {
            (name := member.user.name): {
                "id": member.user_id,
                "team": member.team_id,
                "entry": field.get(member.team_id),
                "extension": listed[name].extension_local,
                "mark": name in marks
                and (marks[name].points, marks[name].version, marks[name].passed),
            }
            for member in members
        }
        lines = {events[line.id]: (line.user, line.text) for line in self.term.log()}
        return people, verdicts, lines

    @contextmanager
    def step(self, user="", teammates_may_get=(), anyone_may_get=()):
        """Others keep everything but what is named. A new teammate's bot fills only a gap."""
        people, verdicts, lines = self.records()
        with suppress(InputError, DeniedError):
            yield
        people_now, verdicts_now, lines_now = self.records()
        own = [each[user] for each in (people, people_now) if user in each]
        own_teams = {each["team"] for each in own}
        for name, each in (*people.items(), *people_now.items()):
            self.ever[name] |= {("user", each["id"]), ("team", each["team"])}
        assert verdicts_now[: len(verdicts)] == verdicts
        assert len({(v.version_id, v.rival_id) for v in verdicts_now}) == len(verdicts_now)
        for name in people.keys() - {user}:
            then, now = people[name], people_now[name]
            free = {*anyone_may_get, *(teammates_may_get if then["team"] in own_teams else ())}
            if then["entry"] is None and then["team"] in own_teams:
                free.add("entry")
            assert {key for key in then if then[key] != now[key]} <= free, (name, then, now)
        for event, words in lines.items():
            if lines_now[event] != words and not words[0].startswith("erased-"):
                assert subjects_of(event) & self.ever[user], (words, lines_now[event])

    @rule(user=STUDENTS, group=GROUPS | st.just(""))
    def import_or_bring_back(self, user, group):
        if user not in self.erased:
            with self.step(user):
                assert self.term.enrol(f"Login,Team\n{user},{group}") != ["added"]

    @rule(user=STUDENTS, partner=STUDENTS, name=GROUPS)
    def move(self, user, partner, name):
        theirs = self.term.members().get(partner)
        with self.step(user):
            self.term.move(user, theirs.team if theirs and partner != user else name)

    @rule(user=STUDENTS, name=st.sampled_from(["staff", "ta", "house", "team-7", "ann"]))
    def rename(self, user, name):
        with self.step(user):
            Direct(self.term.as_(user)).rename_team(team="", name=name)

    @rule(user=STUDENTS)
    def remove(self, user):
        with self.step(user):
            before = self.records()
            foretold = self.staff.remove_member(user=user, dry_run=True)
            assert self.records() == before
            assert self.term.remove(user) == foretold

    @rule(deadline=st.sampled_from(["2001-01-01", "+3d"]), seats=st.integers(2, 3))
    def try_settings(self, deadline, seats):
        before = self.records(), self.staff.get_contest()
        tried = ContestSettings(deadline=deadline, seats=seats)
        effects = " ".join(self.staff.edit_contest(settings=tried, dry_run=True).effects)
        if any(row.games for row in self.staff.get_leaderboard().standings):
            assert ("Other terms" in effects) == (seats == 3)
        assert (self.records(), self.staff.get_contest()) == before

    @rule(user=STUDENTS, days=st.integers(2, 4))
    def extend(self, user, days):
        if member := self.term.members().get(user):
            with self.step(user, teammates_may_get=["extension"]):
                self.term.extend(member.team, days)

    @rule(user=STUDENTS, bot=BOTS, source=st.integers(0, 1), passes=st.booleans())
    def upload(self, user, bot, source, passes):
        with self.step(user, teammates_may_get=["entry"]):
            self.term.upload(user, bot, f"shared({source})", passes)

    @rule(user=STUDENTS, bot=BOTS, source=st.integers(0, 1))
    def collect(self, user, bot, source):
        with self.step(user, teammates_may_get=["entry"]):
            self.term.collect({f"{user}/{bot}.py": f"shared({source})", "nobody/bot.py": "pass"})

    @rule(user=STUDENTS, bot=BOTS, undo=st.booleans())
    def disqualify(self, user, bot, undo):
        if member := self.term.members().get(user):
            with self.step(user, teammates_may_get=["entry"]):
                self.term.disqualify(f"{member.team}/{bot}", undo)

    @rule(user=STUDENTS, undo=st.booleans())
    def disqualify_the_team(self, user, undo):
        with self.step(user, teammates_may_get=["entry"]):
            team = self.staff.disqualify_team(team=user, undo=undo)
            assert undo or not team.bots

    @rule(user=STUDENTS, bot=BOTS, passes=st.booleans())
    def give_the_wrong_team_a_handin(self, user, bot, passes):
        with self.step(user):
            (stray,) = self.term.collect({f"stray/{bot}.py": f"stray({len(self.term.handins())})"})
            before = self.records()[0]
            self.staff.assign_handin(handin_id=stray.id, team=user)
            pretend_all(self.arena, passes)
            self.staff.take_back_handin(handin_id=stray.id)
            assert self.records()[0] == before
            self.staff.discard_handin(handin_id=stray.id)

    @rule(user=STUDENTS, partner=STUDENTS)
    def move_to_a_person(self, user, partner):
        if partner in self.term.members():
            with self.step(user):
                foretold = self.staff.set_member(user=user, team=partner, dry_run=True)
                assert self.term.move(user, partner) == foretold
                assert not any("new team" in effect for effect in foretold.effects)

    @rule()
    def grade(self):
        with self.step(anyone_may_get=["mark"]):
            marks = self.term.grade()
        for mark in marks.values():
            assert mark.points == {"b3": 40, "b900": 70, "": 0}[re.match(r"\w*", mark.bot)[0]]
            assert bool(mark.reason) or mark.points == 70
        played = len(self.term.matches())
        assert (self.term.grade(), len(self.term.matches())) == (marks, played)

    @rule(user=STUDENTS)
    def erase(self, user):
        with self.step(user):
            self.term.erase(user)
            self.erased.add(user)


TestAnyTerm = pytest.mark.journey(AnyTerm.TestCase)
TestAnyTerm.settings = settings(max_examples=8, stateful_step_count=30, phases=[Phase.generate])
