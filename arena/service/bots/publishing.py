"""Code that leaves its team: published after a contest, entered in another, or sent to staff."""

import tempfile
import zipfile
from collections.abc import Iterator

from sqlalchemy import select

from arena.calls import messages
from arena.errors import ConflictError, DeniedError
from arena.sandbox.spec import MIB
from arena.service.access import Action
from arena.service.bots import archives, bots, submissions
from arena.service.catalog import use_case
from arena.service.events import Event
from arena.service.people import teams
from arena.service.scope import Call, Scope
from arena.store.models import Bot, Entrant, Team, Tournament, Version
from arena.store.queries import entries
from arena.store.states import TeamKind
from arena.submission.archive import add_to_zip
from arena.submission.bundled import HOUSE_BOTS
from arena.submission.manifest import checked_name


@use_case
def publish_version(call: Call, request: messages.PublishVersionRequest) -> messages.Version:
    with call.write(Action.CONSENT) as scope:
        bot = bots.find_own(scope, request.bot, Action.INSPECT)
        version = bots.find_version(scope, bot, request.number or _that_counted(scope, bot))
        if request.undo:
            for shown in scope.session.scalars(select(Version).filter_by(bot=bot, published=True)):
                if request.number in (0, shown.number):
                    shown.published = False
                    scope.log(Event.UNPUBLISHED, bot=bot, number=shown.number)
            return bots.view_of(scope, version)
        if not scope.is_own(bot.team_id):
            raise DeniedError(f"only {bot.team.title} can publish its code")
        if not scope.has_closed_for_all():
            raise ConflictError("code can be published once submissions have closed for everyone")
        bots.must_have_code(version)
        if not version.published:
            version.published = True
            scope.log(Event.PUBLISHED, bot=bot, number=version.number)
        return bots.view_of(scope, version)


def _that_counted(scope: Scope, bot: Bot) -> int:
    played = select(Version.number).join(Entrant).join(Tournament).where(Tournament.is_result)
    return scope.session.scalar(played.where(Version.bot_id == bot.id)) or bot.active_number or 0


@use_case
def enter_guest(call: Call, request: messages.EnterGuestRequest) -> messages.Version:
    """It goes to a team of the staff's, so it can be a benchmark and cannot win."""
    with call.read(Action.ARRANGE) as scope:
        call = call.about(scope.contest.slug)
    with call.about(request.source).read() as source:
        origin = bots.find_published(source, bots.find(source, request.bot), request.number)
        files = archives.load(source.session, origin.source)
    name = checked_name(request.name or origin.bot.name, "bot")
    if name in HOUSE_BOTS:
        raise ConflictError(f"{name} is a house bot's name; choose another")
    trusted = submissions.must_be_runnable(call, files)
    with call.write(Action.ARRANGE) as scope:
        bot = submissions.find_or_make(scope, teams.guests(scope), name)
        copied = select(Version.origin_id).filter_by(bot_id=bot.id)
        of_another = select(Version.id).where(
            Version.id.in_(copied), Version.bot_id != origin.bot_id
        )
        if scope.session.scalar(of_another):
            raise ConflictError(f"another guest is named {name}; give this one a new name")
        version = submissions.store(scope, bot, files, trusted)
        version.origin_id, version.filename = origin.id, origin.filename
        return bots.view_of(scope, version)


@use_case
def download_entries(
    call: Call, request: messages.DownloadEntriesRequest
) -> Iterator[messages.DownloadEntriesResponse]:
    with tempfile.TemporaryFile() as whole:
        with (
            call.read(Action.INSPECT) as scope,
            zipfile.ZipFile(whole, "w", zipfile.ZIP_DEFLATED) as out,
        ):
            entered = entries(scope.contest.id, Version).where(Team.kind != TeamKind.HOUSE)
            for version in scope.session.scalars(entered).all():
                folder = f"{bots.full_name(version.bot)}-v{version.number}/"
                add_to_zip(out, archives.load(scope.session, version.source).content, folder)
        whole.seek(0)
        while chunk := whole.read(MIB):
            yield messages.DownloadEntriesResponse(chunk=chunk)
