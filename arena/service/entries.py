"""Which version stands for a bot. Every change to that goes through here."""

from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import Session

from arena.errors import ConflictError
from arena.service import bots, rerating, views
from arena.service.access import Action
from arena.service.scope import Call, Scope
from arena.store import queries
from arena.store.models import Bot, Member, Team, Version
from arena.store.queries import IS_AWAITED
from arena.store.states import JobState, Role

NOTHING_SENT = "no bot was submitted"


def activate(call: Call, word: str, number: int) -> views.Version:
    with call.write(Action.ENTER) as scope:
        bot = bots.find_own(scope, word, Action.ARRANGE)
        version = bots.find_version(scope, bot, number)
        if not version.qualified:
            raise ConflictError(f"{bot.name} v{version.number} has not qualified")
        must_have_room(scope, bot.team, bot)
        choose(scope, bot, version)
        view = bots.view_of(scope, version)
    rerating.refresh_small(call.arena, bot.contest_id)
    return view


def retire(call: Call, word: str) -> views.Version:
    """Uploads that are still being tested will not bring it back."""
    with call.write(Action.ENTER) as scope:
        bot = bots.find_own(scope, word, Action.ARRANGE)
        if bot.active_number is None and not is_in_play(scope, bot):
            raise ConflictError(f"{bot.name} has no active version")
        version = bots.find_version(scope, bot, bot.active_number or 0)
        choose(scope, bot, None)
        view = bots.view_of(scope, version)
    rerating.refresh_small(call.arena, bot.contest_id)
    return view


def disqualify(call: Call, word: str, undo: bool = False) -> views.Disqualification:
    with call.write(Action.DISQUALIFY) as scope:
        bot = bots.find(scope, word)
        bot.disqualified = not undo
        rerating.everything_changed(scope.session, bot.contest_id)
        scope.log(f"{'reinstated' if undo else 'disqualified'} {bots.full_name(bot)}")
        view = views.Disqualification(bot=bots.label_of(scope, bot), disqualified=not undo)
    rerating.refresh_small(call.arena, bot.contest_id)
    return view


def choose(scope: Scope, bot: Bot, version: Version | None) -> None:
    """None retires the bot. A version that has not qualified yet takes effect if it does."""
    bot.choices += 1
    if version and not version.qualified:
        version.choice = bot.choices
        return
    bot.active_number, bot.choice_in_force = version.number if version else None, bot.choices
    rerating.entries_changed(scope.session, bot.contest_id)
    name = bots.full_name(bot)
    scope.log(f"activated {name} v{version.number}" if version else f"retired {name}")


def honour_choice(session: Session, version: Version) -> None:
    """For a version that has just qualified."""
    bot = version.bot
    if version.choice > bot.choice_in_force:
        bot.active_number, bot.choice_in_force = version.number, version.choice
        rerating.entries_changed(session, bot.contest_id)


def is_in_play(scope: Scope, bot: Bot) -> bool:
    return bool(
        scope.session.scalar(select(Bot.id).where(Bot.id == bot.id, _has_or_awaits_entry()))
    )


def has_room(scope: Scope, team: Team, bot: Bot) -> bool:
    """The cap binds teams of participants. A bot that is in play already keeps its place."""
    cap, session = scope.contest.bots_per_team, scope.session
    if not cap or not session.scalar(
        select(Member.id).filter_by(team_id=team.id, role=Role.PARTICIPANT)
    ):
        return True
    playing = in_play(scope, team)
    return bot in playing or len(playing) < cap


def must_have_room(scope: Scope, team: Team, bot: Bot) -> None:
    if not has_room(scope, team, bot):
        cap, names = scope.contest.bots_per_team, [other.name for other in in_play(scope, team)]
        raise ConflictError(
            f"a team may have {cap} active bot{'s' * (cap > 1)} here, and {team.name} has "
            f"{', '.join(names)}. Submit under that name to replace it, or retire it first"
        )


def in_play(scope: Scope, team: Team) -> list[Bot]:
    return list(
        scope.session.scalars(select(Bot).where(Bot.team_id == team.id, _has_or_awaits_entry()))
    )


def _has_or_awaits_entry() -> ColumnElement[bool]:
    """It has an entry, or an upload that will become one if it qualifies."""
    awaited = select(Version.id).where(Version.bot_id == Bot.id, IS_AWAITED).correlate(Bot).exists()
    return ~Bot.disqualified & (Bot.active_number.is_not(None) | awaited)


def why_no_entry(scope: Scope) -> dict[int, str]:
    """For each team that has sent something but has no entry, by its id."""
    versions = select(Version).filter_by(contest_id=scope.contest.id).order_by(Version.id)
    entered = set(scope.session.scalars(queries.entries(scope.contest.id, Bot.team_id)))
    newest = {
        v.bot.team_id: v for v in scope.session.scalars(versions) if v.bot.team_id not in entered
    }
    return {team_id: _why_not(version) for team_id, version in newest.items()}


def _why_not(version: Version) -> str:
    name = f"{version.bot.name} v{version.number}"
    if version.bot.disqualified:
        return f"{version.bot.name} is disqualified"
    if version.state != JobState.DONE:
        return f"{name} has not been tested yet"
    if version.qualified or not version.report:
        return f"{version.bot.name} is retired"
    problem = version.report["problem"].partition("\n")[0][:200]
    return f"{name} did not qualify ({version.report['verdict']}): {problem}"
