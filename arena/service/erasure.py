"""Erases a user. Their results stay, under a neutral name, and so does the code that made them."""

import re

from sqlalchemy import delete, select
from sqlalchemy.orm import undefer

from arena.errors import ConflictError
from arena.service import accounts, bots, teams, views
from arena.service.scope import Call, Scope, lock_contest
from arena.store.models import (
    Bot,
    Change,
    Log,
    MatchBot,
    Member,
    Review,
    SignIn,
    Team,
    Upload,
    User,
    Version,
)
from arena.submission.manifest import as_name


def erase(call: Call, name: str) -> views.User:
    with accounts.managing(call, name) as (user, scopes):
        if user.id == call.caller.id:
            raise ConflictError("you cannot erase yourself; ask another organiser")
        session, neutral = scopes[0].session, f"{accounts.ERASED}{user.id}"
        # Also the contests that they have left, whose logs and teams may still name them.
        named_in = select(Change.contest_id).where(Change.text.contains(user.name, autoescape=True))
        current = [scope.contest.id for scope in scopes]
        former = set(session.scalars(named_in)) - set(current)
        for scope in scopes:
            _erase_from(scope, user, neutral)
            scope.log(f"erased the user {neutral}")
        for contest_id in sorted(former):
            _erase_from(
                Scope.of(session, call.caller, lock_contest(session, contest_id)), user, neutral
            )
        for kind in (Member, SignIn, Upload):
            session.execute(delete(kind).where(kind.user_id == user.id))
        user.name, user.token_hash, user.admin, user.disabled = neutral, None, False, True
        user.display_name = user.email = user.student_id = user.password_hash = ""
        return accounts.view_of(user)


def _erase_from(scope: Scope, user: User, neutral: str) -> None:
    session, here = scope.session, {"contest_id": scope.contest.id}
    own_names = {user.name, as_name(user.display_name)}
    member = session.scalar(select(Member).filter_by(user_id=user.id, **here))
    named_alike = session.scalars(select(Team).filter_by(**here).where(Team.name.in_(own_names)))
    theirs = {team for team in named_alike if not teams.members_of(scope, team)}
    theirs |= {member.team} if member and member.team else set()
    clues = {*own_names, as_name(user.student_id), *as_name(user.display_name).split("-")}
    tells = _any_of({clue for clue in clues if len(clue) > 2} | {user.name}, r"[^\W_]")
    renamed = {user.name: neutral}
    for team in theirs:
        alone = all(other.user_id == user.id for other in teams.members_of(scope, team))
        if alone or tells.search(team.name):
            fresh = teams.free_name(scope, neutral if alone else f"team-{team.id}")
            renamed.setdefault(team.name, fresh)
            team.name = fresh
        for bot in session.scalars(select(Bot).filter_by(team_id=team.id)).all():
            if tells.search(bot.name):
                fresh = bots.free_name(scope, team, f"bot-{bot.id}")
                renamed.setdefault(bot.name, fresh)
                bot.name = fresh
                _forget_output(scope, bot)
            elif alone:
                _forget_output(scope, bot)
    any_old_name = _any_of(set(renamed), r"[\w-]")
    for change in session.scalars(select(Change).filter_by(**here)):
        change.text = any_old_name.sub(lambda found: renamed[found[0]], change.text)


def _any_of(words: set[str], joins_on: str) -> re.Pattern[str]:
    choices = "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
    return re.compile(f"(?<!{joins_on})(?:{choices})(?!{joins_on})")


def _forget_output(scope: Scope, bot: Bot) -> None:
    """What a bot printed can hold its author's name."""
    own = select(Version).filter_by(bot_id=bot.id)
    seat = (MatchBot.match_id == Log.match_id) & (MatchBot.position == Log.position)
    played = select(MatchBot).where(
        seat, MatchBot.version_id.in_(own.with_only_columns(Version.id))
    )
    scope.session.connection().execute(delete(Log).where(played.exists()))
    reviewed = Review.version_id.in_(own.with_only_columns(Version.id))
    scope.session.connection().execute(delete(Review).where(reviewed, Review.fault != ""))
    for version in scope.session.scalars(own.options(undefer(Version.report))):
        version.report = version.report and version.report | {"output": "", "problem": ""}
