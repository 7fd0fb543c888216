"""Each of these runs on SQLite and on PostgreSQL, with real qualification."""

from contextlib import closing

import pytest
from sqlalchemy import select

from arena.errors import (
    ConflictError,
    DeniedError,
    InputError,
    RateLimitedError,
    UnauthenticatedError,
)
from arena.service import accounts, bots, matches, tournaments
from arena.service.context import ANYONE, Arena, Page
from arena.store.models import Bot, Invite, User
from tests.support.commands import bot_source
from tests.support.contests import create, organiser, participant, table, upload, work

CHATTY = bot_source("print('secret plan')\nturn.note('secret note')\nreturn turn.legal[0]")


def test_tokens_and_invites_are_stored_hashed_and_can_be_withdrawn(arena):
    code = accounts.create_invite(arena, organiser(arena), 1)["invite_code"]
    with pytest.raises(ConflictError, match="taken"):
        accounts.register(arena, code, "House")
    token = accounts.register(arena, f" {code.upper()}\n", "Ada")["token"]
    with pytest.raises(DeniedError, match="used up"):
        accounts.register(arena, code, "bo")
    with arena.db.read() as session:
        stored = [
            *session.scalars(select(User.token_hash)),
            *session.scalars(select(Invite.code_hash)),
        ]
    assert not {token, code} & set(stored)
    fresh = accounts.rotate_token(arena, accounts.identify(arena, token), "")["token"]
    with pytest.raises(UnauthenticatedError):
        accounts.identify(arena, token)
    accounts.set_disabled(arena, organiser(arena), "ada", True)
    with pytest.raises(DeniedError, match="disabled"):
        accounts.identify(arena, fresh)


def test_results_go_to_the_version_that_played_and_private_things_stay_private(arena):
    ada, bo = participant(arena, "ada"), participant(arena, "bo")
    upload(arena, ada, CHATTY)
    upload(arena, bo, bot_source(), "other")
    assert work(arena) == 2
    number = create(arena, games=4)
    assert upload(arena, ada, bot_source())["number"] == 2
    assert work(arena) == 2
    tournaments.advance_all(arena)
    assert {(row["name"], row["version"], row["games"]) for row in table(arena, number)} == {
        ("mine", 1, 4),
        ("other", 1, 4),
    }
    assert {(row["name"], row["version"], row["games"]) for row in table(arena)} == {
        ("mine", 2, 0),
        ("other", 1, 0),
    }

    again = upload(arena, ada, CHATTY)
    assert (again["number"], again["active"], work(arena)) == (1, True, 0)
    assert (
        "secret plan"
        in matches.list_logs(arena, ada, "mine", 0, False, Page())["logs"][0]["output"]
    )
    for caller, allowed in ((ada, True), (organiser(arena), True), (bo, False), (ANYONE, False)):
        assert (b"secret note" in matches.replay_of(arena, caller, 1).to_bytes()) == allowed
        assert (
            "secret plan" in str(bots.list_versions(arena, caller, "mine", "", Page()))
        ) == allowed
    for forbidden in (
        lambda: upload(arena, bo, "pass"),
        lambda: bots.download(arena, bo, "mine", 0),
        lambda: bots.retire(arena, bo, "mine"),
        lambda: bots.activate(arena, bo, "mine", 1),
        lambda: matches.list_logs(arena, bo, "mine", 0, False, Page()),
    ):
        with pytest.raises(DeniedError, match="belongs to ada"):
            forbidden()
    bots.retire(arena, ada, "mine")
    assert [row["name"] for row in table(arena)] == ["other"]


def test_a_version_that_fails_is_reported_and_never_activated(arena):
    ada = participant(arena, "ada")
    upload(arena, ada, "def (")
    work(arena)
    version = bots.get_version(arena, ada, "mine", 1)
    assert (version["qualified"], version["active"], version["report"]["verdict"]) == (
        False,
        False,
        "failed_to_start",
    )
    assert "SyntaxError" in version["report"]["output"]
    with pytest.raises(ConflictError, match="has not qualified"):
        bots.activate(arena, ada, "mine", 1)


def test_a_refused_upload_stores_nothing_but_counts_towards_the_limit(arena):
    with closing(Arena(arena.settings.model_copy(update={"submissions_per_hour": 2}))) as strict:
        ada = participant(strict, "ada")
        with pytest.raises(ConflictError, match="house bot's name"):
            upload(strict, ada, "pass", "Greedy")
        with pytest.raises(InputError, match="larger than 64 MiB"):
            upload(strict, ada, "#" * (65 << 20))
        with pytest.raises(RateLimitedError, match="2 submissions an hour; wait 60 min"):
            upload(strict, ada, "pass")
    with arena.db.read() as session:
        assert session.scalars(select(Bot)).all() == []


def test_after_the_deadline_only_organisers_submit(arena):
    ada = participant(arena, "ada")
    accounts.set_deadline(arena, organiser(arena), "2001-01-01T12:00+01:00")
    with pytest.raises(ConflictError, match="closed at 2001-01-01T11:00:00Z"):
        upload(arena, ada, "pass")
    assert upload(arena, organiser(arena), "pass", "late")["state"] == "pending"
    accounts.set_deadline(arena, organiser(arena), "")
    assert upload(arena, ada, "pass")["state"] == "pending"
