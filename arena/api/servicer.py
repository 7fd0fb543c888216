"""One method for each call of the Arena service. Each returns the fields of its response."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Any, Protocol

from google.protobuf.message import Message

from arena.api.status import CHUNK_BYTES
from arena.config.contest import ContestSettings
from arena.config.userfiles import Model, validate
from arena.errors import InputError
from arena.protocol.plain import Fields, to_plain
from arena.protocol.v1 import arena_pb2 as pb
from arena.service.bots import bots, disqualification, entries, submissions
from arena.service.classroom import (
    collection,
    grades,
    handins,
    progress,
    rosters,
    sheets,
    similarity,
)
from arena.service.contests import contests, log, operations, starters
from arena.service.context import Page
from arena.service.people import accounts, erasure, invites, members, sign_ins, teams
from arena.service.people.accounts import Details
from arena.service.people.members import Place
from arena.service.play import boards, challenges, matches, tournaments
from arena.service.scope import Call
from arena.tournament.plan import read_plan


class _Paged(Protocol):
    page_size: int
    page_token: str


def _page(request: _Paged) -> Page:
    return Page(request.page_size, request.page_token)


def _read(kind: type[Model], message: Message) -> Model:
    """From the fields that have the same names."""
    fields: dict[str, Any] = to_plain(message)
    return validate(
        kind, {k: v for k, v in fields.items() if k in kind.model_fields and v is not None}
    )


@dataclass(frozen=True)
class Servicer:
    """Made afresh for each call."""

    call: Call
    still_wanted: Callable[[], bool]

    def Register(self, request: pb.RegisterRequest) -> Fields:
        return invites.register(
            self.call, request.invite_code, request.name, _read(Details, request)
        )

    def WhoAmI(self, _: pb.WhoAmIRequest) -> Fields:
        return accounts.who_am_i(self.call)

    def RotateToken(self, request: pb.RotateTokenRequest) -> Fields:
        return {"token": accounts.rotate_token(self.call, request.name)}

    def AddUser(self, request: pb.AddUserRequest) -> Fields:
        details, place = _read(Details, request), _read(Place, request)
        return members.add_user(self.call, request.name, details, place, request.admin)

    def ListUsers(self, request: pb.ListUsersRequest) -> Fields:
        return accounts.list_users(self.call, _page(request)).named("users")

    def SetUserDisabled(self, request: pb.SetUserDisabledRequest) -> Fields:
        return {"user": accounts.set_disabled(self.call, request.name, request.disabled)}

    def EditUser(self, request: pb.EditUserRequest) -> Fields:
        return {"user": accounts.edit(self.call, request.name, _read(Details, request))}

    def EraseUser(self, request: pb.EraseUserRequest) -> Fields:
        return {"user": erasure.erase(self.call, request.name)}

    def CreateContest(self, request: pb.CreateContestRequest) -> Fields:
        settings = _read(ContestSettings, request.settings)
        return {"contest": contests.create(self.call, settings, request.sender_zone)}

    def EditContest(self, request: pb.EditContestRequest) -> Fields:
        settings = _read(ContestSettings, request.settings)
        return {
            "contest": contests.edit(self.call, settings, request.sender_zone, request.revision)
        }

    def SetDeadline(self, request: pb.SetDeadlineRequest) -> Fields:
        contest = contests.edit(self.call, _read(ContestSettings, request), request.sender_zone)
        return {"deadline": contest.deadline, "deadline_local": contest.deadline_local}

    def GetContest(self, _: pb.GetContestRequest) -> Fields:
        return {"contest": contests.get(self.call)}

    def ListContests(self, request: pb.ListContestsRequest) -> Fields:
        return contests.list_contests(self.call, _page(request)).named("contests")

    def ArchiveContest(self, request: pb.ArchiveContestRequest) -> Fields:
        return {"contest": contests.archive(self.call, request.undo)}

    def ListChanges(self, request: pb.ListChangesRequest) -> Fields:
        return log.list_changes(self.call, _page(request)).named("changes")

    def CreateInvite(self, request: pb.CreateInviteRequest) -> Fields:
        return invites.create(self.call, _read(invites.Offer, request))

    def ListInvites(self, request: pb.ListInvitesRequest) -> Fields:
        return invites.list_invites(self.call, _page(request)).named("invites")

    def RevokeInvite(self, request: pb.RevokeInviteRequest) -> Fields:
        return {"invite": invites.revoke(self.call, request.invite_id)}

    def Join(self, request: pb.JoinRequest) -> Fields:
        return {"membership": invites.join(self.call, request.invite_code)}

    def ListMembers(self, request: pb.ListMembersRequest) -> Fields:
        return members.list_members(self.call, _page(request)).named("members")

    def SetMember(self, request: pb.SetMemberRequest) -> Fields:
        return {
            "member": members.set_member(
                self.call, request.user, _read(Place, request), _read(Details, request)
            )
        }

    def RemoveMember(self, request: pb.RemoveMemberRequest) -> Fields:
        return {"member": members.remove(self.call, request.user)}

    def ListTeams(self, request: pb.ListTeamsRequest) -> Fields:
        return teams.list_teams(self.call, _page(request)).named("teams")

    def RenameTeam(self, request: pb.RenameTeamRequest) -> Fields:
        return {"team": teams.rename(self.call, request.team, request.name)}

    def ExtendDeadline(self, request: pb.ExtendDeadlineRequest) -> Fields:
        return {
            "team": teams.extend(self.call, request.team, request.deadline, request.sender_zone)
        }

    def MoveBot(self, request: pb.MoveBotRequest) -> Fields:
        return {"version": teams.move_bot(self.call, request.bot, request.team, request.name)}

    def SubmitBot(self, requests: Iterator[pb.SubmitBotRequest]) -> Fields:
        self.call.caller.must_be_known()
        if (first := next(requests, None)) is None:
            raise InputError("no file was sent")
        chunks = (request.chunk for request in chain([first], requests))
        sent = submissions.Submission(
            first.filename, chunks, first.name, first.team, first.keep_retired
        )
        version = submissions.submit(self.call.about(first.contest), sent)
        if not first.no_wait:
            call = self.call.about(version.contest)
            *_, version = submissions.watch(
                call, version.full_name, version.number, self.still_wanted
            )
        return {"version": version}

    def WatchVersion(self, request: pb.WatchVersionRequest) -> Iterator[Fields]:
        for view in submissions.watch(self.call, request.bot, request.number, self.still_wanted):
            yield {"version": view}

    def ListVersions(self, request: pb.ListVersionsRequest) -> Fields:
        return bots.list_versions(self.call, _page(request), request.bot, request.owner).named(
            "versions"
        )

    def ActivateVersion(self, request: pb.ActivateVersionRequest) -> Fields:
        return {"version": entries.activate(self.call, request.bot, request.number)}

    def RetireVersion(self, request: pb.RetireVersionRequest) -> Fields:
        return {"version": entries.retire(self.call, request.bot)}

    def DownloadVersion(self, request: pb.DownloadVersionRequest) -> Iterator[Fields]:
        content = bots.download(self.call, request.bot, request.number)
        for start in range(0, len(content), CHUNK_BYTES):
            yield {"chunk": content[start : start + CHUNK_BYTES]}

    def ListLogs(self, request: pb.ListLogsRequest) -> Fields:
        logs = matches.list_logs(
            self.call, request.bot, _page(request), request.match_id, request.faults_only or None
        )
        return logs.named("logs")

    def DisqualifyBot(self, request: pb.DisqualifyBotRequest) -> Fields:
        return disqualification.disqualify(self.call, request.bot, request.undo)

    def CreateTournament(self, request: pb.CreateTournamentRequest) -> Fields:
        plan = read_plan(to_plain(request.plan))
        return tournaments.create(self.call, plan, request.dry_run, request.trial_bots)

    def GetTournament(self, request: pb.GetTournamentRequest) -> Fields:
        return {"tournament": tournaments.get(self.call, request.tournament_id)}

    def ListTournaments(self, request: pb.ListTournamentsRequest) -> Fields:
        return tournaments.list_tournaments(self.call, _page(request)).named("tournaments")

    def WatchTournament(self, request: pb.WatchTournamentRequest) -> Iterator[Fields]:
        for view in tournaments.watch(self.call, request.tournament_id, self.still_wanted):
            yield {"tournament": view}

    def CancelTournament(self, request: pb.CancelTournamentRequest) -> Fields:
        return {"tournament": tournaments.cancel(self.call, request.tournament_id)}

    def ResumeTournament(self, request: pb.ResumeTournamentRequest) -> Fields:
        return {"tournament": tournaments.resume(self.call, request.tournament_id)}

    def ListMatches(self, request: pb.ListMatchesRequest) -> Fields:
        filters = request.tournament_id, request.bot, request.opponent
        return matches.list_matches(self.call, _page(request), *filters).named("matches")

    def GetMatch(self, request: pb.GetMatchRequest) -> Fields:
        return {"match": matches.get(self.call, request.match_id)}

    def CreateChallenge(self, request: pb.CreateChallengeRequest) -> Fields:
        return {"match": challenges.create(self.call, request.bot, request.rival, request.games)}

    def GetReplay(self, request: pb.GetReplayRequest) -> Fields:
        return {"replay": matches.replay_of(self.call, request.match_id).to_bytes()}

    def GetLeaderboard(self, request: pb.GetLeaderboardRequest) -> Fields:
        return {
            "leaderboard": boards.leaderboard(self.call, request.board_id, request.tournament_id)
        }

    def ListBoards(self, _: pb.ListBoardsRequest) -> Fields:
        return {"boards": boards.list_boards(self.call)}

    def GetStatus(self, _: pb.GetStatusRequest) -> Fields:
        return {"status": operations.status(self.call)}

    def RetryParked(self, request: pb.RetryParkedRequest) -> Fields:
        return {"retried": operations.retry_parked(self.call, request.match_id)}

    def RebuildRatings(self, _: pb.RebuildRatingsRequest) -> Fields:
        return {"tables": operations.rebuild(self.call)}

    def PruneReplays(self, request: pb.PruneReplaysRequest) -> Fields:
        return {"pruned": operations.prune(self.call, request.older_than_days)}

    def ImportRoster(self, request: pb.ImportRosterRequest) -> Fields:
        return rosters.import_roster(
            self.call, request.content, dict(request.columns), request.dry_run, request.encoding
        )

    def CreateLinks(self, request: pb.CreateLinksRequest) -> Fields:
        return sign_ins.create_links(self.call, request.user)

    def CollectHandIns(self, requests: Iterator[pb.CollectHandInsRequest]) -> Fields:
        self.call.caller.must_be_known()
        if (first := next(requests, None)) is None:
            raise InputError("no file was sent")
        chunks = (request.chunk for request in chain([first], requests))
        return {
            "handins": collection.collect(self.call.about(first.contest), chunks, first.dry_run)
        }

    def StartGrading(self, request: pb.StartGradingRequest) -> Fields:
        return grades.start(self.call, request.again, request.preview)

    def GetGrades(self, request: pb.GetGradesRequest) -> Fields:
        return {"grades": sheets.get(self.call, request.draft)}

    def GetProgress(self, _: pb.GetProgressRequest) -> Fields:
        return {"goals": progress.goals(self.call)}

    def FindSimilar(self, _: pb.FindSimilarRequest) -> Fields:
        return similarity.find(self.call)

    def AnswerInvitation(self, request: pb.AnswerInvitationRequest) -> Fields:
        return {"membership": members.answer_invitation(self.call, request.decline)}

    def ListHandIns(self, request: pb.ListHandInsRequest) -> Fields:
        return handins.list_handins(self.call, _page(request), request.left_out).named("handins")

    def AssignHandIn(self, request: pb.AssignHandInRequest) -> Fields:
        return {"handin": handins.assign(self.call, request.handin_id, request.team)}

    def DiscardHandIn(self, request: pb.DiscardHandInRequest) -> Fields:
        return {"handin": handins.discard(self.call, request.handin_id)}

    def SetStarter(self, request: pb.SetStarterRequest) -> Fields:
        starters.set_starter(self.call, request.filename, request.content)
        return {}

    def GetStarter(self, _: pb.GetStarterRequest) -> Fields:
        return {"content": starters.download(self.call)}

    def ReplaceSheet(self, request: pb.ReplaceSheetRequest) -> Fields:
        return {"grades": sheets.replace(self.call, request.digest)}

    def SetMark(self, request: pb.SetMarkRequest) -> Fields:
        points = request.points if request.HasField("points") else None
        return sheets.set_mark(self.call, request.user, points, request.why)
