"""A graded class whose matches are made up: a bot with a higher number in its name is stronger."""

import time
from datetime import UTC, datetime

from arena.service.direct import Direct
from tests.support.classes import zipped
from tests.support.contests import (
    edit,
    member,
    new_contest,
    organiser,
    play_out,
    pretend_all,
    signed_in,
    upload,
)

ROSTER = "Login,Name,Team\nann,Ann Ash,07\nbob,Bob Beech,07\ncy,Cy Cedar,\neve,Eve Elm,\n"
PLAN = {"beats": {"first": 40, "ref9": 30}}


def days_from_now(days):
    return str(datetime.fromtimestamp(time.time() + days * 86400, UTC))


def new_term(arena, roster=ROSTER, plan=PLAN, **settings):
    new_contest(arena, "ai", ladder_games=0, submissions_per_hour=999, **settings)
    upload(member(arena, "ta", "assistant", "ai"), "reference", "ref9")
    term = Term(arena)
    term.set(grading=plan)
    pretend_all(arena)
    term.enrol(roster)
    return term


class Term:
    def __init__(self, arena):
        self.arena, self.staff, self._calls = arena, organiser(arena, "ai"), {}

    def as_(self, user):
        if user not in self._calls:
            self._calls[user] = signed_in(self.arena, user, "ai")
        return self._calls[user]

    def set(self, **settings):
        return edit(self.arena, "ai", **settings)

    def enrol(self, roster):
        found = Direct(self.staff).import_roster(content=roster.encode(), columns={}, dry_run=False)
        return [line.outcome or line.problem for line in found.members]

    def upload(self, user, name, source="", passes=True):
        version = upload(self.as_(user), source or f"{user}.{name}()", name)
        pretend_all(self.arena, passes)
        return version

    def collect(self, files, passes=True):
        found = Direct(self.staff).collect_handins([zipped(files)], dry_run=False).handins
        pretend_all(self.arena, passes)
        return found

    def move(self, user, team):
        return Direct(self.staff).set_member(user=user, team=team)

    def remove(self, user):
        return Direct(self.staff).remove_member(user=user)

    def extend(self, team, days):
        return Direct(self.staff).extend_deadline(team=team, deadline=days_from_now(days))

    def disqualify(self, bot, undo=False):
        return Direct(self.staff).disqualify_bot(bot=bot, undo=undo)

    def erase(self, user):
        return Direct(self.staff).erase_user(name=user)

    def grade(self, again=False, preview=False):
        play_out(
            self.arena, Direct(self.staff).start_grading(again=again, preview=preview).tournament.id
        )
        return self.marks()

    def sheet(self, draft=False):
        return Direct(self.staff).get_grades(draft=draft)

    def marks(self):
        return {mark.user: mark for mark in self.sheet().students}

    def points(self):
        return {user: mark.points for user, mark in self.marks().items()}

    def members(self):
        return {each.user: each for each in list(Direct(self.staff).all_members())}

    def teams(self):
        return {each.name: each for each in list(Direct(self.staff).all_teams())}

    def handins(self):
        return list(Direct(self.staff).all_handins())

    def matches(self):
        return list(Direct(self.staff).all_matches())

    def log(self):
        return list(Direct(self.staff).all_changes())
