"""People's games against bots, with real sandboxes."""

from contextlib import closing

import pytest
from sqlalchemy import select

from arena.calls.enums import JobState
from arena.engine import Card
from arena.errors import ConflictError, InputError, NotFoundError, RateLimitedError, StaleError
from arena.replay.playback import steps
from arena.service.direct import Direct
from arena.service.play import sittings
from arena.store.queries import PRIORITY
from arena.store.results import Match
from arena.store.sittings import Sitting
from arena.store.states import Purpose
from benchmarks.contest import claim_next
from tests.support.classes import zipped
from tests.support.commands import bot_source
from tests.support.contests import (
    create,
    edit,
    member,
    new_contest,
    organiser,
    pretend,
    pretend_all,
    sqlite_arena,
    upload,
    visitor,
    work,
)
from tests.support.outside import Clock

SECRET = "a visitor's secret"
SHORT = {"hand_size": "2"}


class Person:
    def __init__(self, call, **opening):
        self.api, self.arena = Direct(call), call.arena
        self.now = self.api.open_sitting(guest=SECRET, **opening or {"bot": "mine"})
        self.own, self.sights = {"sitting_id": self.now.id, "guest": SECRET}, [*self.now.sights]
        self.opening_events = len(self.now.log)
        self.wait()

    def wait(self):
        work(self.arena)
        self.now = self.api.get_sitting(**self.own, seen=self.now.seen)
        self.sights += self.now.sights

    def move(self, move=None, call_uno=True):
        choice = {"move": move or self.now.legal[0], "call_uno": call_uno}
        self.now = self.api.make_move(**self.own, seen=self.now.seen, **choice)
        self.sights += self.now.sights

    def finish(self):
        while self.now.legal:
            self.move()
            self.wait()
        return self.now


def club(arena, source=None, **settings):
    new_contest(arena, "club", ladder_games=0, **settings)
    upload(ann := member(arena, "ann", contest="club"), source or bot_source())
    pretend_all(arena)
    return ann


@pytest.fixture
def small(tmp_path):
    with closing(sqlite_arena(tmp_path)) as arena:
        yield arena


def test_a_visitor_plays_and_then_sees_the_round_with_its_score(arena):
    club(arena, options=SHORT)
    person = Person(visitor(arena, "club"))
    with pytest.raises(NotFoundError, match="not been played out"):
        person.api.get_sitting_story(**person.own, round=1)
    assert Person(visitor(arena, "club")).now.id == person.now.id
    ended = person.finish()
    assert (ended.games, ended.wins) == (1, ended.rank == 1)
    story = person.api.get_sitting_story(**person.own, round=1)
    assert (story.winner == "player") == (ended.rank == 1)
    assert {
        each.seat for each in person.api.get_sitting_remarks(**person.own, round=1).remarks
    } == {0}
    with pytest.raises(NotFoundError):
        Direct(organiser(arena)).get_sitting(sitting_id=ended.id, guest="another's secret")

    again = Person(visitor(arena, "club"))
    again.move("resign")
    assert (again.now.games, again.now.wins, again.now.legal) == (2, ended.wins, [])
    assert ("mine deals" in str(story.frames[0]), "player deals" in str(again.now.log)) == (
        True,
        True,
    )
    assert Direct(organiser(arena, "club")).list_matches().matches == []


@pytest.mark.parametrize(
    "terms",
    [
        {
            "preset": "party",
            "seats": 3,
            "options": SHORT | {"scoring": "single", "max_turns": "25"},
        },
        {"preset": "classic", "options": SHORT | {"target": "40"}},
    ],
)
def test_each_event_is_told_once_and_only_the_persons_cards_are(small, terms):
    person = Person(club(small, **terms))
    person.finish()
    with small.db.read() as session:
        sitting = session.get(Sitting, person.now.id)
        game, views = sittings.dealing_of(sitting).new_game(0), {}
    for step in steps(game, sitting.record):
        views[step.round_in_game, len(step.state.history)] = step.state.view(0)
    assert person.now.rank == game.ranks[0]
    told = {1: person.opening_events - len(person.sights[0].events)}
    for sight in person.sights:
        before = told.get(sight.round, 0)
        told[sight.round] = before + len(sight.events)
        view = views[sight.round, told[sight.round]]
        assert sight.events == [event.describe(person.now.names) for event in view.history[before:]]
        assert tuple(map(Card.parse, sight.hand)) == view.hand
    assert (person.now.rounds, told[game.round_number]) == (
        game.round_number,
        len(game.round.history),
    )
    assert person.sights[-1].scores == list(game.scores)


def test_a_move_is_made_once_and_a_forgotten_call_is_caught(small):
    person = Person(club(small, options=SHORT))
    while not (len(person.sights[-1].hand) == 2 and person.now.legal[0][0].isupper()):
        person.move("resign")
        person = Person(person.api.call)
    seen, move = person.now.seen, person.now.legal[0]
    for wrong in ("swap:3", "nonsense"):
        with pytest.raises(InputError, match=r"not legal|not a move"):
            person.move(wrong)
    person.move(move, call_uno=False)
    for _ in range(2):
        with pytest.raises(StaleError):
            person.api.make_move(**person.own, seen=seen, move=move)
        person.wait()
    assert "mine catches player not calling UNO" in person.now.log


def test_a_freeze_hides_a_newer_entry_and_only_its_team_hears_why_a_bot_failed(small):
    clock, ann = Clock(small), club(small, bot_source("raise KeyError('first')"))
    edit(small, "club", freeze="+1h")
    clock.move(7200)
    upload(ann, bot_source())
    upload(ann, bot_source(), name="newcomer")
    pretend_all(small)
    stranger, own = Person(visitor(small, "club")).finish(), Person(ann).finish()
    assert (stranger.fault, stranger.games, "KeyError" in own.fault) == ("it forfeited", 0, True)
    with pytest.raises(ConflictError, match="no entry on the board"):
        Person(visitor(small, "club"), bot="newcomer")


def test_a_draft_is_played_and_its_fault_has_its_line(small):
    ann = club(small, options=SHORT)
    unfinished = Person(ann, text=bot_source(), name="x")
    assert "(line 6)" in Person(ann, text=bot_source("1 / 0"), name="x").finish().fault
    unfinished.wait()
    assert (unfinished.now.state, unfinished.now.legal) == (JobState.CANCELLED, [])


def test_a_faults_line_is_found_in_a_script_of_any_name(small):
    new_contest(small, "club", ladder_games=0)
    files = {"bot.toml": 'name = "mine"\nrun = "python main.py"', "main.py": bot_source("1 / 0")}
    ann = member(small, "ann", contest="club")
    Direct(ann).submit_bot([zipped(files)], filename="mine.zip")
    pretend_all(small)
    assert "(line 6)" in Person(ann).finish().fault


def test_games_are_limited_can_be_switched_off_and_leave_with_their_player(small):
    clock, ann = Clock(small), club(small, sittings_per_hour=1)
    bob, staff = member(small, "bob", contest="club"), Direct(organiser(small, "club"))
    Person(bob).move("resign")
    with pytest.raises(RateLimitedError, match="1 games an hour"):
        Person(bob)
    guest, playing = Person(visitor(small, "club")), Person(ann)
    edit(small, "club", sittings_per_hour=0)
    for act in (playing.move, lambda: Person(bob)):
        with pytest.raises(ConflictError, match="switched off"):
            act()
    guest.move("resign")

    def left():
        with small.db.read() as session:
            return session.scalars(select(Sitting.id)).all()

    clock.move(31 * 86400)
    sittings.forget_old(small)
    assert left() == [1]
    staff.erase_user(name="bob")
    assert left() == []


def test_a_person_waits_for_a_tournament_and_only_a_moment_for_the_ladder(small):
    clock, ann = Clock(small), club(small)
    upload(ann, "other", name="other")
    pretend_all(small)
    create(small, "club")
    create(small, "club")
    with small.db.write() as session:
        later = session.scalars(select(Match).order_by(Match.id)).all()[-1]
        later.purpose, later.priority = Purpose.LADDER, PRIORITY[Purpose.LADDER]
    Direct(ann).open_sitting(bot="mine")
    clock.move(3)
    pretend(small, first := claim_next(small))
    assert (first.kind, claim_next(small).kind) == (Match, Sitting)
