"""Puts a contest's log into words."""

from collections.abc import Sequence

from sqlalchemy import select

from arena.calls import messages
from arena.config.times import utc_text
from arena.service.access import Action
from arena.service.catalog import use_case
from arena.service.events import Event
from arena.service.paging import page_of
from arena.service.scope import Call, Scope
from arena.store.models import Bot, Change, Team, User

_SUBJECTS: dict[str, type[User | Team | Bot]] = {
    "user": User,
    "person": User,
    "team": Team,
    "to_team": Team,
    "bot": Bot,
    "rival": Bot,
}


@use_case
def list_changes(call: Call, request: messages.ListChangesRequest) -> messages.ListChangesResponse:
    with call.read(Action.INSPECT) as scope:
        query = select(Change).filter_by(contest_id=scope.contest.id)
        rows, token = page_of(request, scope.session.scalars, query, Change.id)
        return messages.ListChangesResponse(changes=_views(scope, rows), next_page_token=token)


def _views(scope: Scope, changes: Sequence[Change]) -> list[messages.Change]:
    names: dict[int, dict[str, str]] = {change.id: {} for change in changes}
    for subject, kind in _SUBJECTS.items():
        named = select(Change.id, kind.name).join(kind, kind.id == getattr(Change, f"{subject}_id"))
        for change_id, name in scope.session.execute(named.where(Change.id.in_(names))):
            names[change_id][subject] = name
    return [
        messages.Change(
            id=change.id,
            at=utc_text(change.at),
            user=names[change.id]["user"],
            text=_in_words(change, names[change.id]),
        )
        for change in changes
    ]


def _in_words(change: Change, names: dict[str, str]) -> str:
    event, words = Event[change.event.upper()], change.facts | names
    if "role" in words:
        team = f" in the team {words['team']}" if "team" in words else ""
        words["place"] = words["role"] + team
    wording: str = change.facts["sentence"] if event is Event.SENTENCE else event.value
    return wording.format_map(words)
