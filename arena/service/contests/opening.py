"""Opens an arena, and gives the contest `main` the defaults that the environment sets."""

import sys
from collections.abc import Callable
from contextlib import ExitStack, closing
from itertools import count

from sqlalchemy import select

from arena.calls.messages import ContestSettings
from arena.config.rulesets import rules_as_settings
from arena.config.settings import Settings
from arena.config.terms import Terms
from arena.service.contests import contests
from arena.service.context import Arena
from arena.service.people import accounts
from arena.service.play import rerating
from arena.service.scope import Scope, lock_contest
from arena.store.models import Board, Contest
from arena.store.states import MAIN

_MATCHES_BETWEEN_LINES = 10_000
_VARIABLES = {"rules": "ladder_rules", "seats": "ladder_seats"}


def open_arena(settings: Settings) -> Arena:
    with ExitStack() as unless_ready:
        arena = unless_ready.enter_context(closing(Arena(settings)))
        with arena.db.read() as session:
            ready = session.scalar(select(Board.id).filter_by(current=True).limit(1))
        if not ready:  # the database is new, or has just come from format 1
            adopt_environment(arena)
        if arena.was_upgraded or not ready:
            rerating.refresh_all(arena, _progress_of_the_upgrade())
        unless_ready.pop_all()
    return arena


def _progress_of_the_upgrade() -> Callable[[], None]:
    counted = count(1)

    def on_match() -> None:
        if not (done := next(counted)) % _MATCHES_BETWEEN_LINES:
            print(f"upgrading: {done:,} matches counted", file=sys.stderr, flush=True)

    return on_match


def adopt_environment(arena: Arena, only_if_set: bool = False) -> None:
    """The result is stored, so that workers and the scheduler need no such settings."""
    settings, caller = arena.settings, accounts.local_user(arena)
    with arena.db.read() as session:
        main = session.scalars(select(Contest).filter_by(slug=MAIN)).one()
    variables = {name: _VARIABLES.get(name, name) for name in main.inherited}
    given = {
        name: getattr(settings, variable)
        for name, variable in variables.items()
        if variable in settings.model_fields_set or not only_if_set
    }
    if not given or main.archived:
        return
    if "rules" in given:
        given |= rules_as_settings(given.pop("rules"))
    with arena.db.write() as session:
        scope, terms = Scope.of(session, caller, lock_contest(session, main.id)), settings.terms()
        for board in session.scalars(select(Board).filter_by(contest_id=main.id)):
            if "memory_mib" not in board.terms:  # format 1 did not store the limits
                whole = Terms.model_validate(dict(terms) | board.terms)
                board.terms, board.key = whole.model_dump(mode="json"), whole.key()
        if session.scalar(select(Board.id).filter_by(contest_id=main.id, current=True)):
            terms = contests.terms_of(scope)
        contests.apply(scope, terms, ContestSettings(**given))
