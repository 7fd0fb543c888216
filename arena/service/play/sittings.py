"""People's games against bots: unrated, and seen only by their player.

A move is checked and stored here. A worker then plays the bots' moves, and waits for nobody.
"""

from sqlalchemy import ColumnElement, delete, func, select, update

from arena.analysis.annotation import annotate
from arena.calls import messages
from arena.calls.enums import JobState
from arena.engine import Move, Scoring
from arena.engine.refusals import refusal
from arena.errors import ConflictError, InputError, NotFoundError, RateLimitedError, StaleError
from arena.replay.dealing import Dealing, secret_seed
from arena.replay.file import END_OF_ROUND, NO_UNO_CALL, BotRecord, MoveWriter, Replay
from arena.replay.sights import Outlook, outlook
from arena.replay.story import QUESTIONS, distinct_names, tell
from arena.replay.wording import rules_in_words
from arena.service import allowance, errands
from arena.service.access import Action
from arena.service.bots import bots, drafts, runs, submissions
from arena.service.catalog import use_case
from arena.service.context import Arena
from arena.service.people.hashing import hashed
from arena.service.play import boards
from arena.service.scope import DAY, Call, Scope
from arena.store.database import Now
from arena.store.models import Bot, Version
from arena.store.queries import current_board
from arena.store.sittings import Sitting
from arena.store.states import UNDER_WAY
from arena.submission.manifest import as_name

_SHORTEST_SECRET = 16
_MOST_WAITING = 2  # of one person's games, for a worker
_ALL_VISITORS = 20  # may do as much as so many people, since anyone can pose as a new visitor
_DAYS_KEPT = 30
_IS_UNFINISHED = Sitting.rank.is_(None) & (Sitting.fault == "")
_RoundRequest = messages.GetSittingStoryRequest | messages.GetSittingRemarksRequest


@use_case
def open_sitting(call: Call, request: messages.OpenSittingRequest) -> messages.Sitting:
    """An unfinished game against the same entry goes on. One against a draft is given up."""
    files = None
    if not request.bot:
        with call.read(Action.CHALLENGE) as scope:
            _must_be_offered(scope)
            files = drafts.bot_of(scope, request.text, as_name(request.name) or "bot")
        submissions.must_take_strangers_code(call)
    with call.write(Action.PLAY) as scope:
        session, player = scope.session, _player(scope, request.guest)
        _must_be_offered(scope)
        version = rival_in(scope, bots.find(scope, request.bot)) if request.bot else None
        if request.bot and not version:
            raise ConflictError(f"{request.bot} has no entry on the board, so it cannot be played")
        board, series = current_board(session, scope.contest.id), _series(scope, player, version)
        going = [*series, _IS_UNFINISHED, Sitting.state != JobState.CANCELLED]
        same = select(Sitting).where(*going).filter_by(version=version, board=board)
        if version and (earlier := session.scalar(same.where(Sitting.state != JobState.PARKED))):
            return _view(scope, earlier)
        given_up = {"state": JobState.CANCELLED, "lease": None, "files": None}
        session.execute(update(Sitting).where(*going).values(given_up))
        _must_be_within_limits(scope, player, is_a_new_game=True)
        sitting = Sitting(
            contest_id=scope.contest.id,
            player=player,
            user_id=scope.caller.id or None,
            version=version,
            files=files,
            board=board,
            seed=str(secret_seed()),
            deal=session.scalar(select(func.count()).where(*series)),
            begun_at=scope.now,
            asked_at=scope.now,
        )
        session.add(sitting)
        session.flush()
        return _view(scope, sitting)


@use_case
def get_sitting(call: Call, request: messages.GetSittingRequest) -> messages.Sitting:
    with call.read(subject=(Sitting, request.sitting_id)) as scope:
        return _view(scope, _own(scope, request.sitting_id, request.guest), request.seen)


@use_case
def make_move(call: Call, request: messages.MakeMoveRequest) -> messages.Sitting:
    with call.write(Action.PLAY, (Sitting, request.sitting_id)) as scope:
        sitting = _own(scope, request.sitting_id, request.guest)
        if sitting.rank or sitting.fault or sitting.state == JobState.CANCELLED:
            raise StaleError("this game is over")
        now = _outlook(sitting, [], request.seen)
        if sitting.state != JobState.DONE or str(now.seen) != request.seen:
            raise StaleError("the game has moved on since you saw it")
        if request.move.lower() == "resign":
            sitting.rank, sitting.files = dealing_of(sitting).seats, None
        else:
            _must_be_offered(scope)
            if sitting.version and sitting.version.bot.disqualified:
                raise ConflictError("this bot has been disqualified, so the game cannot go on")
            _must_be_within_limits(scope, sitting.player, is_a_new_game=False)
            sitting.record += _recorded(now, request.move, request.call_uno)
            sitting.state, sitting.attempts, sitting.asked_at = JobState.PENDING, 0, scope.now
        return _view(scope, sitting, request.seen)


def _recorded(now: Outlook, text: str, call_uno: bool) -> bytes:
    try:
        if (move := Move.parse(text)) not in now.view.legal:
            raise refusal(now.view, move)
    except ValueError as error:
        raise InputError(str(error)) from None
    forgets = move.card and len(now.view.hand) == 2 and not call_uno
    return bytes([move + NO_UNO_CALL if forgets else move])


@use_case
def get_sitting_story(call: Call, request: messages.GetSittingStoryRequest) -> messages.Story:
    return messages.Story.model_validate(tell(_watched(call, request)[1], request.round))


@use_case
def get_sitting_remarks(
    call: Call, request: messages.GetSittingRemarksRequest
) -> messages.GetSittingRemarksResponse:
    contest_id, _ = _watched(call, request)
    arguments = request.sitting_id, request.round
    return errands.have_done_for_all(call, contest_id, weigh_sitting, *arguments)


def weigh_sitting(call: Call, sitting_id: int, number: int) -> messages.GetSittingRemarksResponse:
    with call.read(subject=(Sitting, sitting_id)) as scope:
        replay = _rounds_that_ended(scope, scope.get(Sitting, sitting_id))
    remarks = annotate(replay, number, seats=[0])
    return messages.GetSittingRemarksResponse.model_validate({"remarks": remarks})


def rival_in(scope: Scope, bot: Bot) -> Version | None:
    """Return the version that the reader's board lists, so that a freeze hides any later one."""
    listed = select(Version).join(Bot).where(Bot.id == bot.id, scope.results.is_entry())
    return scope.session.scalar(listed.where(~Version.erased))


def dealing_of(sitting: Sitting) -> Dealing:
    terms = boards.terms_of(sitting.board)
    return Dealing(terms.rules, terms.seats, int(sitting.seed), 1, sitting.deal, mirrored=False)


def forget_old(arena: Arena) -> None:
    """A user's finished games stay, since they are the score."""
    is_old = Sitting.asked_at < Now() - _DAYS_KEPT * DAY
    is_no_score = Sitting.user_id.is_(None) | Sitting.rank.is_(None)
    with arena.db.write() as session:
        session.execute(delete(Sitting).where(is_old, is_no_score))


def _player(scope: Scope, guest: str) -> str:
    if scope.caller.id:
        return hashed(f"user {scope.caller.id}")
    if len(guest) < _SHORTEST_SECRET:
        raise InputError(f"give a token, or a `guest` secret of {_SHORTEST_SECRET} characters")
    return hashed(f"guest {guest}")


def _own(scope: Scope, sitting_id: int, guest: str) -> Sitting:
    """A game that a visitor has begun is still theirs after they sign in."""
    sitting = scope.get(Sitting, sitting_id)
    is_theirs = scope.caller.id and sitting.user_id == scope.caller.id
    if not (is_theirs or sitting.player == hashed(f"guest {guest}")):
        raise NotFoundError(f"there is no sitting {sitting_id}")
    return sitting


def _series(scope: Scope, player: str, version: Version | None) -> list[ColumnElement[bool]]:
    """Return the conditions on a person's games against one bot, or against their drafts."""
    rival = Sitting.version_id.is_(None)
    if version:
        rival = Sitting.version_id.in_(select(Version.id).filter_by(bot_id=version.bot_id))
    return [Sitting.player == player, Sitting.contest_id == scope.contest.id, rival]


def _must_be_offered(scope: Scope) -> None:
    if not scope.contest.sittings_per_hour:
        raise ConflictError(f"games against bots are switched off in {scope.contest.slug}")
    runs.must_be_outside_a_final(scope)


def _must_be_within_limits(scope: Scope, player: str, is_a_new_game: bool) -> None:
    groups = [(Sitting.player == player, 1, "games")]
    if not scope.caller.id:
        groups.append((Sitting.user_id.is_(None), _ALL_VISITORS, "games of all visitors"))
    for whose, people, what in groups:
        theirs = select(Sitting.begun_at).where(whose, Sitting.contest_id == scope.contest.id)
        waiting = scope.session.scalars(theirs.where(Sitting.state.in_(UNDER_WAY))).all()
        if len(waiting) >= people * _MOST_WAITING:
            raise RateLimitedError("the bots are busy with other games; try again in a moment")
        if is_a_new_game:
            times = scope.session.scalars(
                theirs.where(Sitting.begun_at > scope.now - allowance.MEMORY)
            )
            allowance.require(scope, what, people * scope.contest.sittings_per_hour, times)


def _names(scope: Scope, sitting: Sitting) -> list[str]:
    rival = bots.label_of(scope, sitting.version.bot) if sitting.version else "your draft"
    return distinct_names(["player", *[rival] * (dealing_of(sitting).seats - 1)])


def _outlook(sitting: Sitting, names: list[str], seen: str) -> Outlook:
    return outlook(dealing_of(sitting).new_game(0), sitting.record, names, seen)


def _view(scope: Scope, sitting: Sitting, seen: str = "") -> messages.Sitting:
    names, rules = _names(scope, sitting), dealing_of(sitting).rules
    now, version = _outlook(sitting, names, seen), sitting.version
    is_going = sitting.state == JobState.DONE and not (sitting.rank or sitting.fault)
    decision = now.view.decision if is_going else None
    finished = select(Sitting.rank).where(*_series(scope, sitting.player, version))
    ranks = scope.session.scalars(finished.where(Sitting.rank > 0)).all()
    may_read = not version or scope.may_read(version.bot.team_id)
    return messages.Sitting.model_validate(
        {
            "id": sitting.id,
            "contest": scope.contest.slug,
            "state": sitting.state,
            "bot": bots.full_name(version.bot) if version else "",
            "names": names,
            "rules": rules_in_words(rules),
            "scored": rules.scoring is not Scoring.SINGLE,
            "sights": now.sights,
            "seen": str(now.seen),
            "log": now.log,
            "legal": list(map(str, now.view.legal)) if decision else [],
            "question": QUESTIONS[decision] if decision else "",
            "rounds": sitting.record.count(END_OF_ROUND),
            "rank": sitting.rank or 0,
            "fault": sitting.fault and (sitting.fault if may_read else "it forfeited"),
            "wins": ranks.count(1),
            "games": len(ranks),
        }
    )


def _watched(call: Call, request: _RoundRequest) -> tuple[int, Replay]:
    """Return the id of the sitting's contest, and what may be watched of it."""
    with call.read(subject=(Sitting, request.sitting_id)) as scope:
        sitting = _own(scope, request.sitting_id, request.guest)
        if not 1 <= request.round <= sitting.record.count(END_OF_ROUND):
            raise NotFoundError(f"round {request.round} of this game has not been played out")
        return scope.contest.id, _rounds_that_ended(scope, sitting)


def _rounds_that_ended(scope: Scope, sitting: Sitting) -> Replay:
    moves = MoveWriter()
    moves.add(0, sitting.record[: sitting.record.rfind(END_OF_ROUND) + 1])
    return Replay(
        dealing_of(sitting), tuple(map(BotRecord, _names(scope, sitting))), moves.finish()
    )
