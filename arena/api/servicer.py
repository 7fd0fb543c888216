"""One method for each call of the Arena service. Each returns its response as a plain dict."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain

from arena.api.status import CHUNK_BYTES
from arena.errors import InputError
from arena.protocol.plain import to_plain
from arena.protocol.v1 import arena_pb2 as pb
from arena.service import (
    accounts,
    boards,
    bots,
    matches,
    operations,
    rerating,
    submissions,
    tournaments,
)
from arena.service.context import Arena, Caller, Page, View


@dataclass(frozen=True)
class Servicer:
    """Made afresh for each call."""

    arena: Arena
    caller: Caller
    still_wanted: Callable[[], bool]

    def Register(self, request: pb.RegisterRequest) -> View:
        return accounts.register(self.arena, request.invite_code, request.name)

    def WhoAmI(self, _: pb.WhoAmIRequest) -> View:
        return accounts.who_am_i(self.caller)

    def RotateToken(self, request: pb.RotateTokenRequest) -> View:
        return accounts.rotate_token(self.arena, self.caller, request.name)

    def AddUser(self, request: pb.AddUserRequest) -> View:
        return accounts.add_user(self.arena, self.caller, request.name, request.admin)

    def ListUsers(self, request: pb.ListUsersRequest) -> View:
        return accounts.list_users(
            self.arena, self.caller, Page(request.page_size, request.page_token)
        )

    def SetUserDisabled(self, request: pb.SetUserDisabledRequest) -> View:
        return accounts.set_disabled(self.arena, self.caller, request.name, request.disabled)

    def CreateInvite(self, request: pb.CreateInviteRequest) -> View:
        return accounts.create_invite(self.arena, self.caller, request.uses)

    def SetDeadline(self, request: pb.SetDeadlineRequest) -> View:
        return accounts.set_deadline(self.arena, self.caller, request.deadline)

    def SubmitBot(self, requests: Iterator[pb.SubmitBotRequest]) -> View:
        self.caller.must_be_known()
        first = next(requests, None)
        if first is None:
            raise InputError("no file was sent")
        chunks = (request.chunk for request in chain([first], requests))
        version = submissions.submit(self.arena, self.caller, first.filename, first.name, chunks)
        return {
            "version": submissions.wait_for_report(
                self.arena, self.caller, version, self.still_wanted
            )
        }

    def ListVersions(self, request: pb.ListVersionsRequest) -> View:
        page = Page(request.page_size, request.page_token)
        return bots.list_versions(self.arena, self.caller, request.bot, request.owner, page)

    def ActivateVersion(self, request: pb.ActivateVersionRequest) -> View:
        return bots.activate(self.arena, self.caller, request.bot, request.number)

    def RetireVersion(self, request: pb.RetireVersionRequest) -> View:
        return bots.retire(self.arena, self.caller, request.bot)

    def DownloadVersion(self, request: pb.DownloadVersionRequest) -> Iterator[View]:
        content = bots.download(self.arena, self.caller, request.bot, request.number)
        for start in range(0, len(content), CHUNK_BYTES):
            yield {"chunk": content[start : start + CHUNK_BYTES]}

    def ListLogs(self, request: pb.ListLogsRequest) -> View:
        page = Page(request.page_size, request.page_token)
        return matches.list_logs(
            self.arena, self.caller, request.bot, request.match_id, request.faults_only, page
        )

    def DisqualifyBot(self, request: pb.DisqualifyBotRequest) -> View:
        return bots.disqualify(self.arena, self.caller, request.bot, request.undo)

    def CreateTournament(self, request: pb.CreateTournamentRequest) -> View:
        return tournaments.create(self.arena, self.caller, to_plain(request.plan), request.dry_run)

    def GetTournament(self, request: pb.GetTournamentRequest) -> View:
        return {"tournament": tournaments.get(self.arena, request.tournament_id)}

    def ListTournaments(self, request: pb.ListTournamentsRequest) -> View:
        return tournaments.list_tournaments(self.arena, Page(request.page_size, request.page_token))

    def WatchTournament(self, request: pb.WatchTournamentRequest) -> Iterator[View]:
        for view in tournaments.watch(self.arena, request.tournament_id, self.still_wanted):
            yield {"tournament": view}

    def CancelTournament(self, request: pb.CancelTournamentRequest) -> View:
        return tournaments.cancel(self.arena, self.caller, request.tournament_id)

    def ResumeTournament(self, request: pb.ResumeTournamentRequest) -> View:
        return tournaments.resume(self.arena, self.caller, request.tournament_id)

    def ListMatches(self, request: pb.ListMatchesRequest) -> View:
        page = Page(request.page_size, request.page_token)
        return matches.list_matches(
            self.arena, self.caller, page, request.tournament_id, request.bot, request.opponent
        )

    def GetReplay(self, request: pb.GetReplayRequest) -> View:
        return {"replay": matches.replay_of(self.arena, self.caller, request.match_id).to_bytes()}

    def GetLeaderboard(self, request: pb.GetLeaderboardRequest) -> View:
        return {
            "leaderboard": boards.leaderboard(self.arena, request.board_id, request.tournament_id)
        }

    def ListBoards(self, _: pb.ListBoardsRequest) -> View:
        return boards.list_boards(self.arena)

    def GetStatus(self, _: pb.GetStatusRequest) -> View:
        return {"status": operations.status(self.arena, self.caller)}

    def RetryParked(self, request: pb.RetryParkedRequest) -> View:
        return operations.retry_parked(self.arena, self.caller, request.match_id)

    def RebuildRatings(self, _: pb.RebuildRatingsRequest) -> View:
        return rerating.rebuild(self.arena, self.caller)

    def PruneReplays(self, request: pb.PruneReplaysRequest) -> View:
        return operations.prune(self.arena, self.caller, request.older_than_days)
