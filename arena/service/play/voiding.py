"""Takes played matches out of all standings, has others played in their place, and undoes that."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from sqlalchemy import ColumnElement, Integer, Row, bindparam, delete, func, select, update

from arena.calls import messages
from arena.calls.enums import JobState, TournamentState
from arena.config.times import local_text, read_time
from arena.errors import ConflictError, InputError, NotFoundError
from arena.replay.dealing import secret_seed
from arena.service.access import Action
from arena.service.catalog import use_case
from arena.service.context import storable_id
from arena.service.events import Event
from arena.service.play import dropouts, staleness
from arena.service.scope import Call, Scope, subject_of
from arena.store.classroom import Placing
from arena.store.models import Board, Entrant, Standings, Tournament, Version
from arena.store.queries import IS_RATED, add_matches, entries
from arena.store.results import Match, MatchBot
from arena.store.states import PLACING
from arena.tournament.formats import Format

_MOST_NAMED = 500
_SAME_AGAIN = ("tournament_id", "seed", "first_lap", "laps", "purpose", "unconfined")
_FACTS = (*_SAME_AGAIN, "id", "board_id", "number", "times_dealt")
_Which = Sequence[ColumnElement[bool]]
_Facts = Row[*tuple[Any, ...]]
_Again = tuple[_Facts, list[int], dict[str, Any]]  # a match, its versions, and what is to differ
_IS_PLACING = Match.purpose.in_(PLACING)
_OUT_OF_ITS_PLACE: dict[str, Any] = {"former_number": Match.number, "number": -Match.id}
_HAS_A_PLACE = func.coalesce(Match.former_number, 1) > 0
_IN_A_KNOCKOUT = "If that changes who goes on, the later rounds are void too, and played anew."


@use_case
def void_matches(call: Call, request: messages.VoidMatchesRequest) -> messages.VoidMatchesResponse:
    if not (request.why or request.undo or request.dry_run):
        raise InputError("say why the matches are void")
    subject = subject_of(next(iter(request.match_ids), 0), request.tournament_id)
    with call.write(Action.RUN, subject, request.dry_run) as scope:
        session, filters = scope.session, dict(_filters(scope, request))
        if not filters:
            raise InputError("say which matches: by number, tournament, time or worker")
        state = JobState.VOID if request.undo else JobState.DONE
        chosen = [Match.contest_id == scope.contest.id, Match.state == state, IS_RATED]
        chosen += [_HAS_A_PLACE, *filters.values()]
        totals = select(Match.tournament_id, Match.board_id, func.count(), func.sum(Match.games))
        totals = totals.where(*chosen).group_by(Match.tournament_id, Match.board_id)
        if not (groups := session.execute(totals).all()):
            raise NotFoundError(f"no {'voided' if request.undo else 'played'} match fits that")
        count, games = sum(group[2] for group in groups), sum(group[3] for group in groups)
        what = "count again" if request.undo else "are void"
        effects = [f"Matches that {what}: {count:,}, with {games:,} games."]
        for tournament_id in sorted({group.tournament_id or 0 for group in groups}):
            tournament = session.get(Tournament, tournament_id)
            these = [*chosen, Match.tournament_id == (tournament_id or None)]
            change = _count_again if request.undo else _void
            effects += change(scope, tournament, these, request.why)
            if tournament:
                staleness.recount(session, Standings.id == tournament.standings_id)
        staleness.recount_boards(session, Board.id.in_({group.board_id for group in groups}))
        event = Event.UNVOIDED if request.undo else Event.VOIDED
        scope.log(event, matches=count, which=", ".join(filters), why=request.why)
        return messages.VoidMatchesResponse(matches=count, effects=effects)


def _filters(
    scope: Scope, request: messages.VoidMatchesRequest
) -> Iterator[tuple[str, ColumnElement[bool]]]:
    """Yield each that is set, with what the log says of it."""
    if len(ids := request.match_ids) > _MOST_NAMED:
        raise InputError(f"at most {_MOST_NAMED} matches can be named at once")
    if ids:
        yield f"match {' '.join(map(str, ids))}", Match.id.in_(map(storable_id, ids))
    if number := request.tournament_id:
        yield f"tournament {number}", Match.tournament_id == storable_id(number)
    zone = scope.contest.zone or request.sender_zone
    if since := read_time(request.since, zone, scope.now, day_ends=False):
        yield f"since {local_text(*since)}", Match.finished_at >= since.seconds
    if until := read_time(request.until, zone, scope.now):
        yield f"until {local_text(*until)}", Match.finished_at <= until.seconds
    if worker := request.worker.partition("/")[0]:  # the status names each of its places
        on_that_host = Match.worker.regexp_match(f"^{re.escape(worker)}(-[0-9]+)?$")
        yield f"worker {worker}", on_that_host


def _void(scope: Scope, tournament: Tournament | None, these: _Which, why: str) -> Iterator[str]:
    session, void = scope.session, {"state": JobState.VOID, "void_reason": why}
    players = select(MatchBot.version_id).join(Match).where(*these)
    again: list[_Again] = []
    if tournament is None:
        dropouts.bring_back(session, scope.contest.id, Version.id.in_(players))
        playing = set(session.scalars(entries(scope.contest.id, Version.id)))
        again = [
            (match, seated, {"seed": str(secret_seed()), "number": number})
            for number, (match, seated) in enumerate(_seated(scope, *these, _IS_PLACING))
            if playing.issuperset(seated)
        ]
        yield "The ladder plays others."
    elif _can_play_again(scope, tournament):
        is_cancelled = tournament.state == TournamentState.CANCELLED
        state = JobState.CANCELLED if is_cancelled else JobState.PENDING
        # Its cards follow from the number and the attempt, so they are new.
        again = [
            (
                match,
                seated,
                {"number": match.number, "times_dealt": match.times_dealt, "state": state},
            )
            for match, seated in _seated(scope, *these)
        ]
        void |= _OUT_OF_ITS_PLACE
        yield f"Tournament {tournament.id} plays {len(again):,} of its matches again."
        yield from _reopen(tournament)
    elif tournament.state != TournamentState.FINISHED:
        raise ConflictError(f"tournament {tournament.id} cannot play a match again; let it finish")
    elif tournament.format == Format.GRADING:
        session.execute(delete(Placing).where(Placing.version_id.in_(players)))
        yield "Verdicts that rest on them are flagged. No sheet changes until you grade again."
    else:
        yield f"Tournament {tournament.id} cannot play them again, since a bot of it was erased."
    session.connection().execute(update(Match).where(*these).values(void))
    _play_again(scope, again)


def _can_play_again(scope: Scope, tournament: Tournament) -> bool:
    entered = select(Version.id).join(Entrant).filter_by(tournament_id=tournament.id)
    has_its_code = not scope.session.scalar(entered.where(Version.erased).limit(1))
    return has_its_code and tournament.format != Format.GRADING


def _reopen(tournament: Tournament) -> Iterator[str]:
    if tournament.state != TournamentState.CANCELLED:
        tournament.state, tournament.finished_at = TournamentState.RUNNING, None
    if tournament.format == Format.KNOCKOUT:
        yield _IN_A_KNOCKOUT


def _seated(scope: Scope, *which: ColumnElement[bool]) -> Iterator[tuple[_Facts, list[int]]]:
    """Yield each of these matches with its versions, in seat order."""
    query = select(*(getattr(Match, name) for name in _FACTS), MatchBot.version_id).join(MatchBot)
    rows = scope.session.execute(query.where(*which).order_by(Match.id, MatchBot.position))
    for _, group in groupby(rows.all(), key=lambda row: row.id):
        seats = list(group)
        yield seats[0], [seat.version_id for seat in seats]


def _play_again(scope: Scope, again: Sequence[_Again]) -> None:
    by_board = defaultdict(list)
    for match, seated, columns in again:
        same = {name: getattr(match, name) for name in _SAME_AGAIN}
        by_board[match.board_id].append((seated, same | columns))
    for board_id, matches in by_board.items():
        add_matches(scope.session, scope.get(Board, board_id), matches)


def _count_again(
    scope: Scope, tournament: Tournament | None, these: _Which, why: str
) -> Iterator[str]:
    """Of several that had one place in a schedule, the first gets it back."""
    connection, counts = scope.session.connection(), {"state": JobState.DONE, "void_reason": ""}
    connection.execute(update(Match).where(*these, Match.former_number.is_(None)).values(counts))
    earliest = select(Match.former_number, func.min(Match.id)).group_by(Match.former_number)
    if not (tournament and (returning := dict(connection.execute(earliest.where(*these)).all()))):
        return
    _make_way(scope, tournament, returning)
    back = update(Match).filter_by(id=bindparam("match"))
    back = back.values(**counts, number=Match.former_number, former_number=None)
    connection.execute(back, [{"match": match_id} for match_id in returning.values()])
    yield f"In tournament {tournament.id}, those that took their places no longer count."
    if tournament.format == Format.KNOCKOUT and _can_play_again(scope, tournament):
        yield from _reopen(tournament)


def _make_way(scope: Scope, tournament: Tournament, returning: dict[Any, int]) -> None:
    """`returning` has the id of a match for each number that it is to have."""
    connection, one = scope.session.connection(), bindparam("match", type_=Integer)
    placed = select(Match.id, Match.number, Match.state).filter_by(tournament_id=tournament.id)
    others = [m for m in connection.execute(placed.with_for_update()) if m.number in returning]
    played = [
        {"match": other.id, "why": f"match {returning[other.number]} counts again"}
        for other in others
        if other.state == JobState.DONE
    ]
    if played:
        void = update(Match).filter_by(id=one).values(_OUT_OF_ITS_PLACE)
        connection.execute(void.values(state=JobState.VOID, void_reason=bindparam("why")), played)
    if unplayed := [{"match": other.id} for other in others if other.state != JobState.DONE]:
        connection.execute(delete(MatchBot).filter_by(match_id=one), unplayed)
        connection.execute(delete(Match).filter_by(id=one), unplayed)
