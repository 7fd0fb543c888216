"""A version's review, and the remarks on one round."""

import threading
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from sqlalchemy import select

from arena.analysis.annotation import Remark, annotate
from arena.calls import messages
from arena.calls.enums import JobState
from arena.errors import RateLimitedError
from arena.replay.dealing import Dealing
from arena.replay.file import Replay
from arena.service.access import Action
from arena.service.bots import bots, submissions
from arena.service.catalog import use_case
from arena.service.play import matches
from arena.service.scope import Call, Scope
from arena.store.models import Review, Version
from arena.store.queries import current_board

_RIVAL = "counter"
_ONE_AT_A_TIME = threading.Lock()  # it takes the server's own CPU time


@use_case
def get_review(call: Call, request: messages.GetReviewRequest) -> messages.Review | None:
    """Under the contest's present terms. The first look queues it, if the version qualified."""
    with call.read(Action.READ_OWN) as scope:
        version = bots.find_version(
            scope, bots.find_own(scope, request.bot, Action.INSPECT), request.number
        )
        found = _stored(scope, version)
        if found or version.erased or not (version.qualified and scope.may(Action.CHALLENGE)):
            return _view(found) if found else None
    with call.write(Action.CHALLENGE) as scope:
        if not (found := _stored(scope, version)):
            found = Review(
                contest_id=scope.contest.id,
                board_id=current_board(scope.session, scope.contest.id).id,
                version_id=version.id,
                rival_id=submissions.house_version(scope, _RIVAL).id,
            )
            scope.session.add(found)
            scope.session.flush()
        return _view(found)


@use_case
def get_remarks(call: Call, request: messages.GetRemarksRequest) -> messages.GetRemarksResponse:
    replay = matches.replay_of(call, request.match_id)
    if not _ONE_AT_A_TIME.acquire(timeout=1):
        raise RateLimitedError("other rounds are being weighed; try again in a moment")
    try:
        remarks = _remarks(_Moves(replay.dealing, replay.packed_moves, replay), request.round)
        return messages.GetRemarksResponse.model_validate({"remarks": remarks})
    finally:
        _ONE_AT_A_TIME.release()


@dataclass(frozen=True)
class _Moves:
    """The remarks do not depend on the names and notes, which differ from reader to reader."""

    dealing: Dealing
    packed: bytes
    replay: Replay = field(compare=False)


@lru_cache(maxsize=32)
def _remarks(moves: _Moves, number: int) -> list[Remark]:
    return annotate(moves.replay, number)


def _stored(scope: Scope, version: Version) -> Review | None:
    board = current_board(scope.session, scope.contest.id)
    return scope.session.scalar(select(Review).filter_by(board_id=board.id, version_id=version.id))


def _view(review: Review) -> messages.Review:
    stored: dict[str, Any] = {"findings": review.findings, "fault": review.fault}
    return messages.Review(state=JobState(review.state), rival=_RIVAL, **stored)
