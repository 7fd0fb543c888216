"""Reads matches, replays and logs."""

from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy import Select, select
from sqlalchemy.orm import Session

from arena.errors import ConflictError, NotFoundError
from arena.replay.file import Replay
from arena.replay.outcomes import RoundFilter, list_rounds
from arena.replay.verdict import Verdict
from arena.service import bots
from arena.service.context import Arena, Caller, Page, View, storable_id
from arena.service.tournaments import State
from arena.store.models import (
    Bot,
    JobState,
    Log,
    Match,
    Participant,
    ReplayFile,
    Tournament,
    Version,
)

_MATCH = (
    "id",
    "board_id",
    "tournament_id",
    "number",
    "state",
    "first_deal",
    "games",
    "rounds",
    "seconds",
)
_MATCH_COLUMNS = [
    Match.__table__.c[name] for name in (*_MATCH, "sandboxed", "replay_hash", "error")
]
_SEAT = ("match_id", "wins", "points", "cards_played", "cards_drawn", "verdict")
_LOG_PAGE_CHARACTERS = 700_000  # at four bytes each, a page still fits in a gRPC message


def _matches_of(session: Session, bot: str) -> Select[int]:
    versions = select(Version.id).filter_by(bot_id=bots.find_bot(session, bot).id)
    return select(Participant.match_id).where(Participant.version_id.in_(versions))


def list_matches(
    arena: Arena,
    caller: Caller,
    page: Page,
    tournament_id: int = 0,
    bot: str = "",
    opponent: str = "",
) -> View:
    query = select(*_MATCH_COLUMNS).where(Match.id <= page.start)
    with arena.db.read() as session:
        names = list(filter(None, (bot, opponent)))
        for name in names:
            query = query.where(Match.id.in_(_matches_of(session, name)))
        if tournament_id:
            # Adding 0 keeps the planner off this column's index, with which it sorts every match.
            query = query.where(Match.tournament_id + 0 == storable_id(tournament_id))
        rows = session.execute(query.order_by(Match.id.desc()).limit(page.limit))
        found, token = page.cut([row._asdict() for row in rows], lambda match: match["id"])
        return {"matches": _with_bots(session, found, caller), "next_page_token": token}


def get(arena: Arena, caller: Caller, match_id: int) -> View:
    with arena.db.read() as session:
        row = session.execute(
            select(*_MATCH_COLUMNS).where(Match.id == storable_id(match_id))
        ).first()
        if row is None:
            raise NotFoundError(f"there is no match {match_id}")
        return _with_bots(session, [row._asdict()], caller)[0]


def _with_bots(session: Session, matches: Sequence[View], caller: Caller) -> list[View]:
    query = select(
        Bot.name, Version.number.label("version"), *(Participant.__table__.c[n] for n in _SEAT)
    )
    query = query.select_from(Participant).join(Version).join(Bot)
    query = query.where(Participant.match_id.in_([match["id"] for match in matches]))
    seated = defaultdict(list)
    for row in session.execute(query.order_by(Participant.match_id, Participant.position)):
        seat = row._asdict()
        seated[seat.pop("match_id")].append(seat)
    hidden = {} if caller.admin else {"error": ""}
    return [match | hidden | {"bots": seated[match["id"]]} for match in matches]


def replay_of(arena: Arena, caller: Caller, match_id: int) -> Replay:
    owners = select(Bot.owner_id).select_from(Participant).join(Version).join(Bot)
    with arena.db.read() as session:
        match = session.get(Match, storable_id(match_id))
        if match is None:
            raise NotFoundError(f"there is no match {match_id}")
        if match.state != JobState.DONE:
            raise ConflictError(f"match {match_id} has not been played yet")
        state = session.scalar(select(Tournament.state).filter_by(id=match.tournament_id))
        if state not in (None, State.FINISHED) and not caller.admin:
            raise ConflictError(
                "replays give the seed away, so they open when the tournament finishes"
            )
        stored = session.get(ReplayFile, match_id)
        if stored is None:
            raise NotFoundError(f"the replay of match {match_id} has been pruned")
        seated = owners.where(Participant.match_id == match_id).order_by(Participant.position)
        mine = [caller.owns(owner) for owner in session.scalars(seated)]
    replay = Replay.from_bytes(stored.content)
    return replay.with_bots(
        [bot if own else bot.public() for bot, own in zip(replay.bots, mine, strict=True)]
    )


def rounds_of(
    arena: Arena, caller: Caller, match_id: int, lost_by: str, only: RoundFilter, shown: slice
) -> View:
    """The `shown` part of a filtered list. `only` is "faults", "longest" or empty."""
    replay = replay_of(arena, caller, match_id)
    rounds, total = list_rounds(replay, lost_by, only, shown)
    return {"rounds": rounds, "total": total}


def list_logs(
    arena: Arena, caller: Caller, bot: str, match_id: int, faults_only: bool, page: Page
) -> View:
    same_seat = (Log.match_id == Participant.match_id) & (Log.position == Participant.position)
    query = select(
        Log.match_id, Version.number.label("version"), Participant.verdict, Log.fault, Log.output
    )
    query = query.select_from(Participant).join(Version).join(Log, same_seat)
    query = query.where(Log.match_id <= page.start).order_by(Log.match_id.desc())
    if match_id:
        query = query.where(Log.match_id == storable_id(match_id))
    if faults_only:
        query = query.where(Participant.verdict != Verdict.OK)
    logs: list[View] = []
    room = _LOG_PAGE_CHARACTERS
    with arena.db.read() as session:
        query = query.where(Version.bot_id == bots.own_bot(session, caller, bot).id)
        for row in session.execute(query.limit(page.limit).execution_options(yield_per=8)):
            output = row.output[-_LOG_PAGE_CHARACTERS:]
            room -= len(output) + len(row.fault)
            if logs and (room < 0 or len(logs) == page.limit - 1):
                return {"logs": logs, "next_page_token": str(row.match_id)}
            logs.append(row._asdict() | {"output": output})
    return {"logs": logs, "next_page_token": ""}
