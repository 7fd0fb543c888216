"""Says what a change of a contest's settings costs those who take part."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import select

from arena.calls.enums import ContestState
from arena.config.times import local_text
from arena.service.scope import Scope
from arena.store.models import Team
from arena.store.queries import current_board, of_participants

_JUST_NOW = 60  # seconds, so that a deadline of "now" is taken to be meant


@contextmanager
def noted(scope: Scope) -> Iterator[None]:
    """Compare the contest before and after a change, and add the costs to `scope.effects`."""
    contest, session = scope.contest, scope.session
    board, was_open = current_board(session, contest.id), scope.state() is ContestState.OPEN
    frozen_at = contest.freeze if contest.is_frozen(scope.now) else None
    was_private, divisions = contest.private, _divisions_of_teams(scope)
    yield
    if board.standings.games and current_board(session, contest.id) is not board:
        scope.effects.append(
            "Other terms have a board of their own. The present board is kept, "
            "and comes back if you return to its terms."
        )
    if frozen_at and not (contest.freeze and contest.freeze <= frozen_at):
        scope.effects.append("Everyone then sees results that the freeze has kept from them.")
    if lost := divisions.keys() - _divisions_of_teams(scope).keys():
        teams = ", ".join(f"{name} ({divisions[name]})" for name in sorted(lost)[:8])
        more = f" and {len(lost) - 8} more" if len(lost) > 8 else ""
        scope.effects.append(f"These teams are then in no division: {teams}{more}.")
    if session.scalar(of_participants(contest.id).limit(1)):
        if was_private and not contest.private:
            scope.effects.append("Anyone can then see the contest's teams, board and matches.")
        if was_open:
            scope.effects.extend(_why_it_closes(scope))


def _divisions_of_teams(scope: Scope) -> dict[str, str]:
    teams = select(Team.name, Team.division).filter_by(contest_id=scope.contest.id, gone=False)
    return dict(scope.session.execute(teams.where(Team.division != "")).all())


def _why_it_closes(scope: Scope) -> Iterator[str]:
    contest = scope.contest
    if scope.state() is ContestState.DRAFT:
        yield "Nobody can submit until the contest opens again."
    elif contest.deadline and contest.deadline < scope.now - _JUST_NOW:
        passed = local_text(contest.deadline, contest.deadline_zone)
        yield f"{passed} has passed, so uploads are then {scope.state()}."
