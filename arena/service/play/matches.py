"""Reads matches, replays and logs."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from sqlalchemy import ColumnElement, Row, func, select, true

from arena.errors import ConflictError, NotFoundError
from arena.replay.file import Replay
from arena.replay.verdict import Verdict
from arena.service import views
from arena.service.access import Action
from arena.service.bots import bots
from arena.service.context import Page, storable_id
from arena.service.scope import Call, Scope
from arena.service.views import Listing
from arena.store.models import Bot, Log, Match, MatchBot, ReplayFile, Tournament, Version
from arena.store.queries import IS_RATED, LABEL, WHO, challenges_of, of_versions
from arena.store.states import JobState, TournamentState

_LOG_PAGE_CHARACTERS = 700_000  # at four bytes each, a page still fits in a gRPC message
_MATCHES = select(
    func.coalesce(Match.tournament_id, 0).label("tournament_id"),
    (~IS_RATED).label("challenge"),
    *(
        column
        for column in Match.__table__.c
        if column.name in views.Match.model_fields and column.name != "tournament_id"
    ),
)
_SEATS = of_versions(
    MatchBot.match_id,
    *WHO,
    *(c for c in MatchBot.__table__.c if c.name in views.MatchBot.model_fields),
).join(MatchBot)


def list_matches(
    call: Call, page: Page, tournament_id: int = 0, bot: str = "", opponent: str = ""
) -> Listing[views.Match]:
    with call.read(subject=(Tournament, tournament_id) if tournament_id else None) as scope:
        which = [Match.tournament_id == tournament_id] if tournament_id else []
        for word in filter(None, (bot, opponent)):
            versions = select(Version.id).filter_by(bot_id=bots.find(scope, word).id)
            which.append(
                Match.id.in_(select(MatchBot.match_id).where(MatchBot.version_id.in_(versions)))
            )
        query = _MATCHES.where(*which or [Match.contest_id == scope.contest.id], _seen_by(scope))
        found = scope.session.execute(page.of(query, Match.id)).all()
        return page.listing(found, lambda rows: _views(scope, rows))


def get(call: Call, match_id: int) -> views.Match:
    with call.read(subject=(Match, match_id)) as scope:
        return view_of(scope, match_id)


def view_of(scope: Scope, match_id: int) -> views.Match:
    found = scope.session.execute(_MATCHES.where(Match.id == match_id, _seen_by(scope))).all()
    if not found:
        raise NotFoundError(f"there is no match {match_id}")
    return _views(scope, found)[0]


def _seen_by(scope: Scope) -> ColumnElement[bool]:
    if scope.may(Action.INSPECT):
        return true()
    return IS_RATED | challenges_of(scope.team.id) if scope.team else IS_RATED


def replay_of(call: Call, match_id: int) -> Replay:
    """The bots go by their names of today, and keep only the notes that the caller may read."""
    with call.read(subject=(Match, match_id)) as scope:
        session, match = scope.session, view_of(scope, match_id)
        if match.state != JobState.DONE:
            raise ConflictError(f"match {match_id} has not been played yet")
        state = session.scalar(select(Tournament.state).filter_by(id=match.tournament_id))
        if state not in (None, TournamentState.FINISHED) and not scope.may(Action.INSPECT):
            raise ConflictError(
                "replays give the seed away, so they open when the tournament finishes"
            )
        stored = session.get(ReplayFile, match_id)
        if stored is None:
            raise NotFoundError(f"the replay of match {match_id} has been pruned")
        seats = (
            of_versions(LABEL, Bot.team_id, Version.erased)
            .join(MatchBot)
            .order_by(MatchBot.position)
        )
        seated = session.execute(seats.where(MatchBot.match_id == match_id)).all()
        replay = Replay.from_bytes(stored.content)
        return replay.with_bots(
            [
                replace(bot if scope.may_read(team_id) and not erased else bot.public(), name=label)
                for bot, (label, team_id, erased) in zip(replay.bots, seated, strict=True)
            ]
        )


def list_logs(
    call: Call, word: str, page: Page, match_id: int = 0, faults: bool | None = None
) -> Listing[views.Log]:
    """`faults` keeps only the matches that it forfeited, or only the others."""
    same_seat = (Log.match_id == MatchBot.match_id) & (Log.position == MatchBot.position)
    query = select(
        Log.match_id, Version.number.label("version"), MatchBot.verdict, Log.fault, Log.output
    )
    query = page.of(query.select_from(MatchBot).join(Version).join(Log, same_seat), Log.match_id)
    if match_id:
        query = query.where(Log.match_id == storable_id(match_id))
    if faults is not None:
        query = query.where(
            MatchBot.verdict != Verdict.OK if faults else MatchBot.verdict == Verdict.OK
        )
    logs: list[views.Log] = []
    room = _LOG_PAGE_CHARACTERS
    with call.read(Action.READ_OWN) as scope:
        query = query.where(Version.bot_id == bots.find_own(scope, word, Action.INSPECT).id)
        query = query.join(Match, Match.id == Log.match_id).where(_seen_by(scope))
        for row in scope.session.execute(query.execution_options(yield_per=8)):
            output = row.output[-_LOG_PAGE_CHARACTERS:]
            room -= len(output) + len(row.fault)
            if logs and (room < 0 or len(logs) == page.length):
                return Listing(items=logs, next_page_token=str(row.match_id))
            logs.append(views.Log(**{**row._mapping, "output": output}))
    return Listing(items=logs)


def logs_faults_first(call: Call, word: str, page: Page) -> Listing[views.Log]:
    """A token that starts with "ok" is past the faults."""
    faults: list[views.Log] = []
    if not page.token.startswith("ok"):
        first = list_logs(call, word, page, faults=True)
        if first.next_page_token:
            return first
        faults, page = first.items, Page(page.size)
    rest = list_logs(call, word, Page(page.size, page.token.removeprefix("ok")), faults=False)
    return Listing(
        items=faults + rest.items,
        next_page_token=rest.next_page_token and f"ok{rest.next_page_token}",
    )


def _views(scope: Scope, matches: Sequence[Row[*tuple[Any, ...]]]) -> list[views.Match]:
    query = _SEATS.where(MatchBot.match_id.in_([match.id for match in matches]))
    seated = defaultdict(list)
    for seat in scope.session.connection().execute(
        query.order_by(MatchBot.match_id, MatchBot.position)
    ):
        seated[seat.match_id].append(views.MatchBot(**seat._mapping))
    shared = {"contest": scope.contest.slug} | ({} if scope.may(Action.INSPECT) else {"error": ""})
    return [views.Match(**{**match._mapping, **shared}, bots=seated[match.id]) for match in matches]
