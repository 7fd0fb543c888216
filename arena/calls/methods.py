"""Generated from proto/ by scripts/stubs. Do not edit."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import cast

from arena.calls import messages
from arena.calls.base import Text
from arena.calls.enums import (
    Role,
)
from arena.calls.transport import Transport
from arena.tournament.plan import Plan


class Calls(Transport):
    def register(
        self,
        *,
        invite_code: str = "",
        name: str = "",
        display_name: str = "",
        email: str = "",
        team: str = "",
    ) -> messages.RegisterResponse:
        "Anyone: trade an invite code for an account."
        return cast(
            "messages.RegisterResponse",
            self._call(
                "Register",
                dict(
                    invite_code=invite_code,
                    name=name,
                    display_name=display_name,
                    email=email,
                    team=team,
                ),
            ),
        )

    def who_am_i(self) -> messages.WhoAmIResponse:
        "Any user: whose token this is."
        return cast("messages.WhoAmIResponse", self._call("WhoAmI", dict()))

    def rotate_token(self, *, name: str = "") -> messages.RotateTokenResponse:
        "Any user: replace your token, or that of an account you manage (see EditUser)."
        return cast("messages.RotateTokenResponse", self._call("RotateToken", dict(name=name)))

    def add_user(
        self,
        *,
        name: str = "",
        admin: bool = False,
        contest: str = "",
        display_name: str = "",
        email: str = "",
        student_id: str = "",
        role: Role | None = None,
        team: str = "",
    ) -> messages.AddUserResponse:
        "Organisers: make an account, as a member of the contest."
        return cast(
            "messages.AddUserResponse",
            self._call(
                "AddUser",
                dict(
                    name=name,
                    admin=admin,
                    contest=contest,
                    display_name=display_name,
                    email=email,
                    student_id=student_id,
                    role=role,
                    team=team,
                ),
            ),
        )

    def list_users(self, *, page_size: int = 0, page_token: str = "") -> messages.ListUsersResponse:
        "Administrators."
        return cast(
            "messages.ListUsersResponse",
            self._call("ListUsers", dict(page_size=page_size, page_token=page_token)),
        )

    def all_users(self, *, page_size: int = 0) -> Iterator[messages.User]:
        "The items on all pages of `list_users`."
        return cast("Iterator[messages.User]", self._all("ListUsers", dict(page_size=page_size)))

    def disable_user(self, *, name: str = "", undo: bool = False) -> messages.User:
        "Whoever manages the account: a disabled user's token stops working."
        return cast("messages.User", self._call("DisableUser", dict(name=name, undo=undo)))

    def create_invite(
        self,
        *,
        uses: int = 0,
        contest: str = "",
        role: Role | None = None,
        team: str = "",
        expires: str = "",
        sender_zone: str = "",
    ) -> messages.CreateInviteResponse:
        "Organisers. A participant can invite other members to their own team."
        return cast(
            "messages.CreateInviteResponse",
            self._call(
                "CreateInvite",
                dict(
                    uses=uses,
                    contest=contest,
                    role=role,
                    team=team,
                    expires=expires,
                    sender_zone=sender_zone,
                ),
            ),
        )

    def submit_bot(
        self,
        chunks: Iterable[bytes],
        *,
        filename: str = "",
        name: str = "",
        contest: str = "",
        team: str = "",
        keep_retired: bool = False,
        no_wait: bool = False,
        bank: float | None = None,
        increment: float | None = None,
        move_seconds: float | None = None,
    ) -> messages.Version:
        "Participants: upload a bot. Over gRPC, it waits for the qualification report."
        return cast(
            "messages.Version",
            self._call(
                "SubmitBot",
                dict(
                    filename=filename,
                    name=name,
                    contest=contest,
                    team=team,
                    keep_retired=keep_retired,
                    no_wait=no_wait,
                    bank=bank,
                    increment=increment,
                    move_seconds=move_seconds,
                ),
                chunks,
            ),
        )

    def watch_version(
        self, *, bot: str = "", number: int = 0, contest: str = ""
    ) -> Iterator[messages.Version]:
        "Anyone: a version now, and at each change until it has been tested or for 15 minutes."
        return cast(
            "Iterator[messages.Version]",
            self._call("WatchVersion", dict(bot=bot, number=number, contest=contest)),
        )

    def list_versions(
        self,
        *,
        bot: str = "",
        owner: str = "",
        page_size: int = 0,
        page_token: str = "",
        contest: str = "",
    ) -> messages.ListVersionsResponse:
        "Anyone. Reports are filled in for the team and the staff."
        return cast(
            "messages.ListVersionsResponse",
            self._call(
                "ListVersions",
                dict(
                    bot=bot,
                    owner=owner,
                    page_size=page_size,
                    page_token=page_token,
                    contest=contest,
                ),
            ),
        )

    def all_versions(
        self, *, bot: str = "", owner: str = "", page_size: int = 0, contest: str = ""
    ) -> Iterator[messages.Version]:
        "The items on all pages of `list_versions`."
        return cast(
            "Iterator[messages.Version]",
            self._all(
                "ListVersions", dict(bot=bot, owner=owner, page_size=page_size, contest=contest)
            ),
        )

    def activate_version(
        self, *, bot: str = "", number: int = 0, contest: str = ""
    ) -> messages.Version:
        "The team or staff: make this the version that is rated and entered."
        return cast(
            "messages.Version",
            self._call("ActivateVersion", dict(bot=bot, number=number, contest=contest)),
        )

    def retire_version(self, *, bot: str = "", contest: str = "") -> messages.Version:
        "The team or staff: take the bot's active version out of play."
        return cast("messages.Version", self._call("RetireVersion", dict(bot=bot, contest=contest)))

    def download_version(
        self, *, bot: str = "", number: int = 0, contest: str = ""
    ) -> Iterator[messages.DownloadVersionResponse]:
        "The team or staff, or anyone once it is published: the submitted files as a .tar.gz."
        return cast(
            "Iterator[messages.DownloadVersionResponse]",
            self._call("DownloadVersion", dict(bot=bot, number=number, contest=contest)),
        )

    def list_logs(
        self,
        *,
        bot: str = "",
        match_id: int = 0,
        faults_only: bool = False,
        page_size: int = 0,
        page_token: str = "",
        contest: str = "",
    ) -> messages.ListLogsResponse:
        "The team or staff: what the bot printed, and its faults, newest match first."
        return cast(
            "messages.ListLogsResponse",
            self._call(
                "ListLogs",
                dict(
                    bot=bot,
                    match_id=match_id,
                    faults_only=faults_only,
                    page_size=page_size,
                    page_token=page_token,
                    contest=contest,
                ),
            ),
        )

    def all_logs(
        self,
        *,
        bot: str = "",
        match_id: int = 0,
        faults_only: bool = False,
        page_size: int = 0,
        contest: str = "",
    ) -> Iterator[messages.Log]:
        "The items on all pages of `list_logs`."
        return cast(
            "Iterator[messages.Log]",
            self._all(
                "ListLogs",
                dict(
                    bot=bot,
                    match_id=match_id,
                    faults_only=faults_only,
                    page_size=page_size,
                    contest=contest,
                ),
            ),
        )

    def disqualify_bot(
        self, *, bot: str = "", undo: bool = False, contest: str = ""
    ) -> messages.DisqualifyBotResponse:
        "Organisers: leave a bot's results out of all standings, or count them again."
        return cast(
            "messages.DisqualifyBotResponse",
            self._call("DisqualifyBot", dict(bot=bot, undo=undo, contest=contest)),
        )

    def create_tournament(
        self,
        *,
        plan: Plan = Plan(),
        dry_run: bool = False,
        contest: str = "",
        trial_bots: int = 0,
        workers: int = 0,
    ) -> messages.CreateTournamentResponse:
        "Staff."
        return cast(
            "messages.CreateTournamentResponse",
            self._call(
                "CreateTournament",
                dict(
                    plan=plan,
                    dry_run=dry_run,
                    contest=contest,
                    trial_bots=trial_bots,
                    workers=workers,
                ),
            ),
        )

    def get_tournament(self, *, tournament_id: int = 0) -> messages.Tournament:
        "Anyone."
        return cast(
            "messages.Tournament", self._call("GetTournament", dict(tournament_id=tournament_id))
        )

    def list_tournaments(
        self, *, page_size: int = 0, page_token: str = "", contest: str = ""
    ) -> messages.ListTournamentsResponse:
        "Anyone."
        return cast(
            "messages.ListTournamentsResponse",
            self._call(
                "ListTournaments", dict(page_size=page_size, page_token=page_token, contest=contest)
            ),
        )

    def all_tournaments(
        self, *, page_size: int = 0, contest: str = ""
    ) -> Iterator[messages.Tournament]:
        "The items on all pages of `list_tournaments`."
        return cast(
            "Iterator[messages.Tournament]",
            self._all("ListTournaments", dict(page_size=page_size, contest=contest)),
        )

    def watch_tournament(self, *, tournament_id: int = 0) -> Iterator[messages.Tournament]:
        "Anyone: a message whenever progress changes, until the tournament stops running."
        return cast(
            "Iterator[messages.Tournament]",
            self._call("WatchTournament", dict(tournament_id=tournament_id)),
        )

    def cancel_tournament(self, *, tournament_id: int = 0) -> messages.Tournament:
        "Staff."
        return cast(
            "messages.Tournament", self._call("CancelTournament", dict(tournament_id=tournament_id))
        )

    def resume_tournament(self, *, tournament_id: int = 0) -> messages.Tournament:
        "Staff: go on with a cancelled tournament, and retry its parked matches."
        return cast(
            "messages.Tournament", self._call("ResumeTournament", dict(tournament_id=tournament_id))
        )

    def list_matches(
        self,
        *,
        tournament_id: int = 0,
        bot: str = "",
        opponent: str = "",
        page_size: int = 0,
        page_token: str = "",
        contest: str = "",
        board_id: int = 0,
    ) -> messages.ListMatchesResponse:
        "Anyone: newest first."
        return cast(
            "messages.ListMatchesResponse",
            self._call(
                "ListMatches",
                dict(
                    tournament_id=tournament_id,
                    bot=bot,
                    opponent=opponent,
                    page_size=page_size,
                    page_token=page_token,
                    contest=contest,
                    board_id=board_id,
                ),
            ),
        )

    def all_matches(
        self,
        *,
        tournament_id: int = 0,
        bot: str = "",
        opponent: str = "",
        page_size: int = 0,
        contest: str = "",
        board_id: int = 0,
    ) -> Iterator[messages.Match]:
        "The items on all pages of `list_matches`."
        return cast(
            "Iterator[messages.Match]",
            self._all(
                "ListMatches",
                dict(
                    tournament_id=tournament_id,
                    bot=bot,
                    opponent=opponent,
                    page_size=page_size,
                    contest=contest,
                    board_id=board_id,
                ),
            ),
        )

    def get_match(self, *, match_id: int = 0) -> messages.Match:
        "Anyone, unless it is another team's challenge."
        return cast("messages.Match", self._call("GetMatch", dict(match_id=match_id)))

    def create_challenge(
        self,
        *,
        bot: str = "",
        rival: str = "",
        games: int = 0,
        contest: str = "",
        until_settled: bool = False,
    ) -> messages.Match:
        "Participants: queue an unrated match against a rival, which only your team and the staff see."
        return cast(
            "messages.Match",
            self._call(
                "CreateChallenge",
                dict(
                    bot=bot, rival=rival, games=games, contest=contest, until_settled=until_settled
                ),
            ),
        )

    def get_replay(self, *, match_id: int = 0) -> messages.GetReplayResponse:
        "Anyone, once the match's tournament has finished: a replay holds the seed."
        return cast("messages.GetReplayResponse", self._call("GetReplay", dict(match_id=match_id)))

    def get_story(self, *, match_id: int = 0, round: int = 0) -> messages.Story:
        "Whoever may have the replay: one round, move by move."
        return cast("messages.Story", self._call("GetStory", dict(match_id=match_id, round=round)))

    def get_remarks(self, *, match_id: int = 0, round: int = 0) -> messages.GetRemarksResponse:
        "Whoever may have the replay: each seat's chance in one round, and the clear mistakes."
        return cast(
            "messages.GetRemarksResponse",
            self._call("GetRemarks", dict(match_id=match_id, round=round)),
        )

    def get_review(
        self, *, bot: str = "", number: int = 0, contest: str = ""
    ) -> messages.Review | None:
        "The team or staff: a version's costly habits. The first call queues the work."
        return cast(
            "messages.Review | None",
            self._call("GetReview", dict(bot=bot, number=number, contest=contest)),
        )

    def get_leaderboard(
        self,
        *,
        board_id: int = 0,
        tournament_id: int = 0,
        contest: str = "",
        search: str = "",
        page_size: int = 0,
        page_token: str = "",
        division: str = "",
    ) -> messages.Leaderboard:
        "Anyone."
        return cast(
            "messages.Leaderboard",
            self._call(
                "GetLeaderboard",
                dict(
                    board_id=board_id,
                    tournament_id=tournament_id,
                    contest=contest,
                    search=search,
                    page_size=page_size,
                    page_token=page_token,
                    division=division,
                ),
            ),
        )

    def all_leaderboard(
        self,
        *,
        board_id: int = 0,
        tournament_id: int = 0,
        contest: str = "",
        search: str = "",
        page_size: int = 0,
        division: str = "",
    ) -> messages.Leaderboard:
        "The items on all pages of `get_leaderboard`."
        return cast(
            "messages.Leaderboard",
            self._all(
                "GetLeaderboard",
                dict(
                    board_id=board_id,
                    tournament_id=tournament_id,
                    contest=contest,
                    search=search,
                    page_size=page_size,
                    division=division,
                ),
            ),
        )

    def list_boards(self, *, contest: str = "") -> messages.ListBoardsResponse:
        "Anyone: there is one leaderboard for each set of terms that the contest has played under."
        return cast("messages.ListBoardsResponse", self._call("ListBoards", dict(contest=contest)))

    def get_status(self, *, contest: str = "") -> messages.Status:
        "Staff. An administrator who names no contest gets the whole server's."
        return cast("messages.Status", self._call("GetStatus", dict(contest=contest)))

    def get_speed(self, *, contest: str = "") -> messages.GetSpeedResponse:
        "Anyone: how fast the server plays, to compare with your own computer."
        return cast("messages.GetSpeedResponse", self._call("GetSpeed", dict(contest=contest)))

    def retry_parked(self, *, match_id: int = 0, contest: str = "") -> messages.RetryParkedResponse:
        "Staff: queue parked work again. The contest is chosen as in GetStatus."
        return cast(
            "messages.RetryParkedResponse",
            self._call("RetryParked", dict(match_id=match_id, contest=contest)),
        )

    def rebuild_ratings(self) -> messages.RebuildRatingsResponse:
        "Administrators: compute all standings again from the recorded results."
        return cast("messages.RebuildRatingsResponse", self._call("RebuildRatings", dict()))

    def prune_replays(
        self, *, older_than_days: int = 0, code: bool = False
    ) -> messages.PruneReplaysResponse:
        "Administrators: delete old replays and logs. Results and ratings stay."
        return cast(
            "messages.PruneReplaysResponse",
            self._call("PruneReplays", dict(older_than_days=older_than_days, code=code)),
        )

    def edit_user(
        self,
        *,
        name: str = "",
        display_name: str | None = None,
        email: str | None = None,
        student_id: str | None = None,
    ) -> messages.User:
        "Any user, for their own display name and e-mail address. Other changes are for whoever manages the account: an administrator, or an organiser of all the contests that the user is in."
        return cast(
            "messages.User",
            self._call(
                "EditUser",
                dict(name=name, display_name=display_name, email=email, student_id=student_id),
            ),
        )

    def get_user(self, *, name: str = "") -> messages.GetUserResponse:
        "Whoever manages the account: who is meant by a name, an address or a number."
        return cast("messages.GetUserResponse", self._call("GetUser", dict(name=name)))

    def erase_user(self, *, name: str = "") -> messages.User:
        "Whoever manages the account: remove a person and their own code. Results stay, under a neutral name."
        return cast("messages.User", self._call("EraseUser", dict(name=name)))

    def create_contest(
        self,
        *,
        contest: str = "",
        settings: messages.ContestSettings = messages.ContestSettings(),
        sender_zone: str = "",
        like: str = "",
    ) -> messages.Contest:
        "Administrators."
        return cast(
            "messages.Contest",
            self._call(
                "CreateContest",
                dict(contest=contest, settings=settings, sender_zone=sender_zone, like=like),
            ),
        )

    def edit_contest(
        self,
        *,
        contest: str = "",
        settings: messages.ContestSettings = messages.ContestSettings(),
        sender_zone: str = "",
        revision: int = 0,
        dry_run: bool = False,
    ) -> messages.Contest:
        "Organisers. New terms start a new board."
        return cast(
            "messages.Contest",
            self._call(
                "EditContest",
                dict(
                    contest=contest,
                    settings=settings,
                    sender_zone=sender_zone,
                    revision=revision,
                    dry_run=dry_run,
                ),
            ),
        )

    def get_contest(self, *, contest: str = "") -> messages.Contest:
        "Anyone."
        return cast("messages.Contest", self._call("GetContest", dict(contest=contest)))

    def list_contests(
        self, *, page_size: int = 0, page_token: str = ""
    ) -> messages.ListContestsResponse:
        "Anyone: the public contests and your own, newest first."
        return cast(
            "messages.ListContestsResponse",
            self._call("ListContests", dict(page_size=page_size, page_token=page_token)),
        )

    def all_contests(self, *, page_size: int = 0) -> Iterator[messages.Contest]:
        "The items on all pages of `list_contests`."
        return cast(
            "Iterator[messages.Contest]", self._all("ListContests", dict(page_size=page_size))
        )

    def archive_contest(
        self, *, contest: str = "", undo: bool = False, dry_run: bool = False
    ) -> messages.Contest:
        "Organisers: make it read-only, and cancel its tournaments."
        return cast(
            "messages.Contest",
            self._call("ArchiveContest", dict(contest=contest, undo=undo, dry_run=dry_run)),
        )

    def list_changes(
        self, *, contest: str = "", page_size: int = 0, page_token: str = ""
    ) -> messages.ListChangesResponse:
        "Staff: who changed what, newest first."
        return cast(
            "messages.ListChangesResponse",
            self._call(
                "ListChanges", dict(contest=contest, page_size=page_size, page_token=page_token)
            ),
        )

    def all_changes(self, *, contest: str = "", page_size: int = 0) -> Iterator[messages.Change]:
        "The items on all pages of `list_changes`."
        return cast(
            "Iterator[messages.Change]",
            self._all("ListChanges", dict(contest=contest, page_size=page_size)),
        )

    def join(self, *, invite_code: str = "", dry_run: bool = False) -> messages.Membership:
        "Any user: use an invite code to enter another contest, or a team."
        return cast(
            "messages.Membership",
            self._call("Join", dict(invite_code=invite_code, dry_run=dry_run)),
        )

    def list_invites(
        self, *, contest: str = "", page_size: int = 0, page_token: str = ""
    ) -> messages.ListInvitesResponse:
        "Staff."
        return cast(
            "messages.ListInvitesResponse",
            self._call(
                "ListInvites", dict(contest=contest, page_size=page_size, page_token=page_token)
            ),
        )

    def all_invites(self, *, contest: str = "", page_size: int = 0) -> Iterator[messages.Invite]:
        "The items on all pages of `list_invites`."
        return cast(
            "Iterator[messages.Invite]",
            self._all("ListInvites", dict(contest=contest, page_size=page_size)),
        )

    def add_invite_code(self, *, invite_id: int = 0) -> messages.AddInviteCodeResponse:
        "Organisers: a further code for an invite, such as for its poster. The earlier ones go on working."
        return cast(
            "messages.AddInviteCodeResponse", self._call("AddInviteCode", dict(invite_id=invite_id))
        )

    def revoke_invite(self, *, contest: str = "", invite_id: int = 0) -> messages.Invite:
        "Organisers."
        return cast(
            "messages.Invite",
            self._call("RevokeInvite", dict(contest=contest, invite_id=invite_id)),
        )

    def list_members(
        self, *, contest: str = "", page_size: int = 0, page_token: str = ""
    ) -> messages.ListMembersResponse:
        "Staff."
        return cast(
            "messages.ListMembersResponse",
            self._call(
                "ListMembers", dict(contest=contest, page_size=page_size, page_token=page_token)
            ),
        )

    def all_members(self, *, contest: str = "", page_size: int = 0) -> Iterator[messages.Member]:
        "The items on all pages of `list_members`."
        return cast(
            "Iterator[messages.Member]",
            self._all("ListMembers", dict(contest=contest, page_size=page_size)),
        )

    def answer_invitation(self, *, contest: str = "", decline: bool = False) -> messages.Membership:
        "Any user: accept or decline a place that a contest's organiser has offered your account."
        return cast(
            "messages.Membership",
            self._call("AnswerInvitation", dict(contest=contest, decline=decline)),
        )

    def set_member(
        self,
        *,
        contest: str = "",
        user: str = "",
        role: Role | None = None,
        team: str = "",
        display_name: str | None = None,
        email: str | None = None,
        student_id: str | None = None,
        dry_run: bool = False,
    ) -> messages.Member:
        "Organisers: invite a user, or change a member's role. Staff: change a member's team or record."
        return cast(
            "messages.Member",
            self._call(
                "SetMember",
                dict(
                    contest=contest,
                    user=user,
                    role=role,
                    team=team,
                    display_name=display_name,
                    email=email,
                    student_id=student_id,
                    dry_run=dry_run,
                ),
            ),
        )

    def remove_member(
        self, *, contest: str = "", user: str = "", dry_run: bool = False
    ) -> messages.Member:
        "Organisers. The team's bots play on, and the member can be brought back as they were."
        return cast(
            "messages.Member",
            self._call("RemoveMember", dict(contest=contest, user=user, dry_run=dry_run)),
        )

    def list_teams(
        self, *, contest: str = "", page_size: int = 0, page_token: str = ""
    ) -> messages.ListTeamsResponse:
        "Anyone."
        return cast(
            "messages.ListTeamsResponse",
            self._call(
                "ListTeams", dict(contest=contest, page_size=page_size, page_token=page_token)
            ),
        )

    def all_teams(self, *, contest: str = "", page_size: int = 0) -> Iterator[messages.Team]:
        "The items on all pages of `list_teams`."
        return cast(
            "Iterator[messages.Team]",
            self._all("ListTeams", dict(contest=contest, page_size=page_size)),
        )

    def rename_team(self, *, contest: str = "", team: str = "", name: str = "") -> messages.Team:
        "The team or staff."
        return cast(
            "messages.Team", self._call("RenameTeam", dict(contest=contest, team=team, name=name))
        )

    def disqualify_team(
        self, *, contest: str = "", team: str = "", undo: bool = False
    ) -> messages.Team:
        "Organisers: strike out all of a team's bots and take no more from it, or reverse that."
        return cast(
            "messages.Team",
            self._call("DisqualifyTeam", dict(contest=contest, team=team, undo=undo)),
        )

    def extend_deadline(
        self, *, contest: str = "", team: str = "", deadline: str = "", sender_zone: str = ""
    ) -> messages.Team:
        "Staff: give one team a later deadline."
        return cast(
            "messages.Team",
            self._call(
                "ExtendDeadline",
                dict(contest=contest, team=team, deadline=deadline, sender_zone=sender_zone),
            ),
        )

    def move_bot(
        self, *, contest: str = "", bot: str = "", team: str = "", name: str = ""
    ) -> messages.Version:
        "Staff: give a bot, with its versions and results, to another team."
        return cast(
            "messages.Version",
            self._call("MoveBot", dict(contest=contest, bot=bot, team=team, name=name)),
        )

    def import_roster(
        self,
        *,
        contest: str = "",
        content: bytes = b"",
        columns: dict[str, Text] = {},
        dry_run: bool = False,
        encoding: str = "",
    ) -> messages.ImportRosterResponse:
        "Organisers: add and update participants from a CSV or XLSX file. Nobody is removed."
        return cast(
            "messages.ImportRosterResponse",
            self._call(
                "ImportRoster",
                dict(
                    contest=contest,
                    content=content,
                    columns=columns,
                    dry_run=dry_run,
                    encoding=encoding,
                ),
            ),
        )

    def create_links(
        self, *, contest: str = "", user: str = "", mail: bool = False
    ) -> messages.CreateLinksResponse:
        "Organisers: one-time links that sign in to the site."
        return cast(
            "messages.CreateLinksResponse",
            self._call("CreateLinks", dict(contest=contest, user=user, mail=mail)),
        )

    def collect_handins(
        self, chunks: Iterable[bytes], *, contest: str = "", dry_run: bool = False
    ) -> messages.CollectHandInsResponse:
        "Staff: submit each hand-in in a learning platform's zip for its team."
        return cast(
            "messages.CollectHandInsResponse",
            self._call("CollectHandIns", dict(contest=contest, dry_run=dry_run), chunks),
        )

    def list_handins(
        self, *, contest: str = "", page_size: int = 0, page_token: str = "", left_out: bool = False
    ) -> messages.ListHandInsResponse:
        "Staff: every attempt to submit, newest first, with those that were refused."
        return cast(
            "messages.ListHandInsResponse",
            self._call(
                "ListHandIns",
                dict(
                    contest=contest, page_size=page_size, page_token=page_token, left_out=left_out
                ),
            ),
        )

    def all_handins(
        self, *, contest: str = "", page_size: int = 0, left_out: bool = False
    ) -> Iterator[messages.HandIn]:
        "The items on all pages of `list_handins`."
        return cast(
            "Iterator[messages.HandIn]",
            self._all("ListHandIns", dict(contest=contest, page_size=page_size, left_out=left_out)),
        )

    def assign_handin(self, *, handin_id: int = 0, team: str = "") -> messages.HandIn:
        "Staff: submit a hand-in that was left out."
        return cast(
            "messages.HandIn", self._call("AssignHandIn", dict(handin_id=handin_id, team=team))
        )

    def take_back_handin(self, *, handin_id: int = 0) -> messages.TakeBackHandInResponse:
        "Staff: take a hand-in away from the team that it went to, whose earlier entry then plays again."
        return cast(
            "messages.TakeBackHandInResponse",
            self._call("TakeBackHandIn", dict(handin_id=handin_id)),
        )

    def discard_handin(self, *, handin_id: int = 0, undo: bool = False) -> messages.HandIn:
        "Staff: set aside a hand-in that was left out. Collecting again does not bring it back."
        return cast(
            "messages.HandIn", self._call("DiscardHandIn", dict(handin_id=handin_id, undo=undo))
        )

    def set_starter(
        self, *, contest: str = "", filename: str = "", content: bytes = b""
    ) -> messages.SetStarterResponse:
        "Organisers: give the contest a starter kit of its own."
        return cast(
            "messages.SetStarterResponse",
            self._call("SetStarter", dict(contest=contest, filename=filename, content=content)),
        )

    def get_starter(self, *, contest: str = "") -> messages.GetStarterResponse:
        "Anyone."
        return cast("messages.GetStarterResponse", self._call("GetStarter", dict(contest=contest)))

    def start_grading(
        self, *, contest: str = "", again: bool = False, preview: bool = False
    ) -> messages.StartGradingResponse:
        "Staff: play the entries that have no verdict yet, and then make a new sheet."
        return cast(
            "messages.StartGradingResponse",
            self._call("StartGrading", dict(contest=contest, again=again, preview=preview)),
        )

    def get_grades(self, *, contest: str = "", draft: bool = False) -> messages.Grades:
        "Staff."
        return cast("messages.Grades", self._call("GetGrades", dict(contest=contest, draft=draft)))

    def replace_sheet(self, *, contest: str = "", digest: str = "") -> messages.Grades:
        "Staff: make the draft the sheet that stands."
        return cast(
            "messages.Grades", self._call("ReplaceSheet", dict(contest=contest, digest=digest))
        )

    def set_mark(
        self,
        *,
        contest: str = "",
        user: str = "",
        points: float | None = None,
        why: str = "",
        force: bool = False,
    ) -> messages.SetMarkResponse:
        "Staff: set one student's mark, whatever their bot earns."
        return cast(
            "messages.SetMarkResponse",
            self._call(
                "SetMark", dict(contest=contest, user=user, points=points, why=why, force=force)
            ),
        )

    def get_progress(self, *, contest: str = "") -> messages.GetProgressResponse:
        "Participants: how your team's entry is doing against the grading plan."
        return cast(
            "messages.GetProgressResponse", self._call("GetProgress", dict(contest=contest))
        )

    def find_similar(self, *, contest: str = "") -> messages.FindSimilarResponse:
        "Staff: pairs of bots that look or play alike. Call it until `waiting` is 0."
        return cast(
            "messages.FindSimilarResponse", self._call("FindSimilar", dict(contest=contest))
        )

    def announce(self, *, contest: str = "", text: str = "") -> messages.Announcement:
        "Staff: put words on every page of the contest."
        return cast(
            "messages.Announcement", self._call("Announce", dict(contest=contest, text=text))
        )

    def withdraw_announcement(self, *, announcement_id: int = 0) -> messages.Announcement:
        "Staff."
        return cast(
            "messages.Announcement",
            self._call("WithdrawAnnouncement", dict(announcement_id=announcement_id)),
        )

    def reveal_tournament(
        self, *, tournament_id: int = 0, dry_run: bool = False
    ) -> messages.Tournament:
        "Staff: show a finished tournament's results to everyone, without the stage."
        return cast(
            "messages.Tournament",
            self._call("RevealTournament", dict(tournament_id=tournament_id, dry_run=dry_run)),
        )

    def set_result(
        self, *, tournament_id: int = 0, undo: bool = False, dry_run: bool = False
    ) -> messages.Tournament:
        "Organisers: make a finished tournament the contest's result. Once it is revealed, the freeze ends."
        return cast(
            "messages.Tournament",
            self._call("SetResult", dict(tournament_id=tournament_id, undo=undo, dry_run=dry_run)),
        )

    def get_result(self, *, contest: str = "") -> messages.Result | None:
        "Anyone."
        return cast("messages.Result | None", self._call("GetResult", dict(contest=contest)))

    def set_credit(self, *, contest: str = "", name: str = "") -> messages.Member:
        "Participants: agree to be named if your team is among the winners, or take that back."
        return cast("messages.Member", self._call("SetCredit", dict(contest=contest, name=name)))

    def publish_version(
        self, *, contest: str = "", bot: str = "", number: int = 0, undo: bool = False
    ) -> messages.Version:
        "The team, once the contest has closed for all: let everyone who sees it have a version's code."
        return cast(
            "messages.Version",
            self._call("PublishVersion", dict(contest=contest, bot=bot, number=number, undo=undo)),
        )

    def enter_guest(
        self, *, contest: str = "", source: str = "", bot: str = "", number: int = 0, name: str = ""
    ) -> messages.Version:
        "Staff: enter a bot that was published in another contest, as an opponent."
        return cast(
            "messages.Version",
            self._call(
                "EnterGuest",
                dict(contest=contest, source=source, bot=bot, number=number, name=name),
            ),
        )

    def download_entries(self, *, contest: str = "") -> Iterator[messages.DownloadEntriesResponse]:
        "Staff: every entry but the house's, as one zip with a folder for each team and bot."
        return cast(
            "Iterator[messages.DownloadEntriesResponse]",
            self._call("DownloadEntries", dict(contest=contest)),
        )

    def open_draft(self, *, contest: str = "") -> messages.Draft:
        "Participants: your team's draft in the editor. The first call makes it."
        return cast("messages.Draft", self._call("OpenDraft", dict(contest=contest)))

    def sync_draft(
        self, *, draft_id: int = 0, seen: int = 0, edits: list[messages.Edit] = []
    ) -> messages.SyncDraftResponse:
        "The team: send your edits, and get those that you have not seen. Yours are taken only if you have seen all earlier ones. Otherwise move yours past those that come back, and send again."
        return cast(
            "messages.SyncDraftResponse",
            self._call("SyncDraft", dict(draft_id=draft_id, seen=seen, edits=edits)),
        )

    def submit_draft(
        self, *, contest: str = "", text: str = "", name: str = ""
    ) -> messages.Version:
        "Participants: submit a script, with the other files of the bot that it replaces."
        return cast(
            "messages.Version",
            self._call("SubmitDraft", dict(contest=contest, text=text, name=name)),
        )

    def start_run(
        self, *, contest: str = "", text: str = "", name: str = "", rival: str = ""
    ) -> messages.Run:
        "Participants: play a script against a rival for a moment. It replaces your unfinished run."
        return cast(
            "messages.Run",
            self._call("StartRun", dict(contest=contest, text=text, name=name, rival=rival)),
        )

    def get_run(self, *, run_id: int = 0) -> messages.Run:
        "The team or staff, for six hours."
        return cast("messages.Run", self._call("GetRun", dict(run_id=run_id)))

    def get_run_story(self, *, run_id: int = 0, round: int = 0) -> messages.Story:
        "The team or staff: one round of a run, move by move."
        return cast("messages.Story", self._call("GetRunStory", dict(run_id=run_id, round=round)))

    def open_sitting(
        self, *, contest: str = "", bot: str = "", text: str = "", name: str = "", guest: str = ""
    ) -> messages.Sitting:
        "Anyone: begin an unrated game against a bot, or go on with your unfinished one."
        return cast(
            "messages.Sitting",
            self._call(
                "OpenSitting", dict(contest=contest, bot=bot, text=text, name=name, guest=guest)
            ),
        )

    def get_sitting(
        self, *, sitting_id: int = 0, seen: str = "", guest: str = ""
    ) -> messages.Sitting:
        "Its player. Ask until the bots have moved."
        return cast(
            "messages.Sitting",
            self._call("GetSitting", dict(sitting_id=sitting_id, seen=seen, guest=guest)),
        )

    def make_move(
        self,
        *,
        sitting_id: int = 0,
        seen: str = "",
        guest: str = "",
        move: str = "",
        call_uno: bool = False,
    ) -> messages.Sitting:
        "Its player."
        return cast(
            "messages.Sitting",
            self._call(
                "MakeMove",
                dict(sitting_id=sitting_id, seen=seen, guest=guest, move=move, call_uno=call_uno),
            ),
        )

    def get_sitting_story(
        self, *, sitting_id: int = 0, round: int = 0, guest: str = ""
    ) -> messages.Story:
        "Its player: a round that has ended, move by move and with all hands."
        return cast(
            "messages.Story",
            self._call("GetSittingStory", dict(sitting_id=sitting_id, round=round, guest=guest)),
        )

    def get_sitting_remarks(
        self, *, sitting_id: int = 0, round: int = 0, guest: str = ""
    ) -> messages.GetSittingRemarksResponse:
        "Its player: their chances and clear mistakes in a round that has ended."
        return cast(
            "messages.GetSittingRemarksResponse",
            self._call("GetSittingRemarks", dict(sitting_id=sitting_id, round=round, guest=guest)),
        )

    def get_cue(self, *, tournament_id: int = 0) -> messages.Cue:
        "Anyone: where a tournament's stage stands."
        return cast("messages.Cue", self._call("GetCue", dict(tournament_id=tournament_id)))

    def get_scene(self, *, tournament_id: int = 0, scene: int = 0) -> messages.Scene:
        "Anyone. While the tournament is sealed, only up to the scene that the host is showing."
        return cast(
            "messages.Scene", self._call("GetScene", dict(tournament_id=tournament_id, scene=scene))
        )

    def show_scene(self, *, tournament_id: int = 0, scene: int = 0) -> messages.Cue:
        "Staff: show a scene to all who follow. The last one reveals the tournament, and ends the show."
        return cast(
            "messages.Cue", self._call("ShowScene", dict(tournament_id=tournament_id, scene=scene))
        )

    def collect_token(self, *, secret: str = "") -> messages.CollectTokenResponse:
        "Anyone: get a token, once its owner has agreed to that in a browser. Ask until it comes."
        return cast(
            "messages.CollectTokenResponse", self._call("CollectToken", dict(secret=secret))
        )

    def sign_up(self, *, contest: str = "") -> messages.SignUpResponse:
        "Any user with a confirmed address: enter a contest whose sign-up is open, or apply to it."
        return cast("messages.SignUpResponse", self._call("SignUp", dict(contest=contest)))

    def list_applicants(self, *, contest: str = "") -> messages.ListApplicantsResponse:
        "Staff: who is waiting to be approved, oldest first."
        return cast(
            "messages.ListApplicantsResponse", self._call("ListApplicants", dict(contest=contest))
        )

    def approve_applicants(
        self, *, contest: str = "", users: list[str] = [], decline: bool = False
    ) -> messages.ApproveApplicantsResponse:
        "Organisers."
        return cast(
            "messages.ApproveApplicantsResponse",
            self._call("ApproveApplicants", dict(contest=contest, users=users, decline=decline)),
        )

    def ban_users(
        self, *, names: list[str] = [], undo: bool = False, dry_run: bool = False
    ) -> messages.BanUsersResponse:
        "Whoever manages the accounts: lock them out, strike their bots, and hide the names that they chose."
        return cast(
            "messages.BanUsersResponse",
            self._call("BanUsers", dict(names=names, undo=undo, dry_run=dry_run)),
        )

    def void_matches(
        self,
        *,
        contest: str = "",
        match_ids: list[int] = [],
        tournament_id: int = 0,
        since: str = "",
        until: str = "",
        worker: str = "",
        why: str = "",
        undo: bool = False,
        dry_run: bool = False,
        sender_zone: str = "",
    ) -> messages.VoidMatchesResponse:
        "Staff: take played matches out of all standings, and have others played."
        return cast(
            "messages.VoidMatchesResponse",
            self._call(
                "VoidMatches",
                dict(
                    contest=contest,
                    match_ids=match_ids,
                    tournament_id=tournament_id,
                    since=since,
                    until=until,
                    worker=worker,
                    why=why,
                    undo=undo,
                    dry_run=dry_run,
                    sender_zone=sender_zone,
                ),
            ),
        )

    def set_notices(
        self, *, contest: str = "", addresses: list[str] = []
    ) -> messages.SetNoticesResponse:
        "Administrators: where the contest's results and announcements are sent."
        return cast(
            "messages.SetNoticesResponse",
            self._call("SetNotices", dict(contest=contest, addresses=addresses)),
        )

    def carry_on(self, *, contest: str = "") -> messages.Membership:
        "Participants: take your team and its entries on to the contest's next season."
        return cast("messages.Membership", self._call("CarryOn", dict(contest=contest)))

    def set_division(
        self, *, contest: str = "", team: str = "", division: str = ""
    ) -> messages.Team:
        "The team, or staff. A division that staff have set is fixed."
        return cast(
            "messages.Team",
            self._call("SetDivision", dict(contest=contest, team=team, division=division)),
        )


ABOUT = {
    "Register": "Anyone: trade an invite code for an account.",
    "WhoAmI": "Any user: whose token this is.",
    "RotateToken": "Any user: replace your token, or that of an account you manage (see EditUser).",
    "AddUser": "Organisers: make an account, as a member of the contest.",
    "ListUsers": "Administrators.",
    "DisableUser": "Whoever manages the account: a disabled user's token stops working.",
    "CreateInvite": "Organisers. A participant can invite other members to their own team.",
    "SubmitBot": "Participants: upload a bot. Over gRPC, it waits for the qualification report.",
    "WatchVersion": "Anyone: a version now, and at each change until it has been tested or for 15 minutes.",
    "ListVersions": "Anyone. Reports are filled in for the team and the staff.",
    "ActivateVersion": "The team or staff: make this the version that is rated and entered.",
    "RetireVersion": "The team or staff: take the bot's active version out of play.",
    "DownloadVersion": "The team or staff, or anyone once it is published: the submitted files as a .tar.gz.",
    "ListLogs": "The team or staff: what the bot printed, and its faults, newest match first.",
    "DisqualifyBot": "Organisers: leave a bot's results out of all standings, or count them again.",
    "CreateTournament": "Staff.",
    "GetTournament": "Anyone.",
    "ListTournaments": "Anyone.",
    "WatchTournament": "Anyone: a message whenever progress changes, until the tournament stops running.",
    "CancelTournament": "Staff.",
    "ResumeTournament": "Staff: go on with a cancelled tournament, and retry its parked matches.",
    "ListMatches": "Anyone: newest first.",
    "GetMatch": "Anyone, unless it is another team's challenge.",
    "CreateChallenge": "Participants: queue an unrated match against a rival, which only your team and the staff see.",
    "GetReplay": "Anyone, once the match's tournament has finished: a replay holds the seed.",
    "GetStory": "Whoever may have the replay: one round, move by move.",
    "GetRemarks": "Whoever may have the replay: each seat's chance in one round, and the clear mistakes.",
    "GetReview": "The team or staff: a version's costly habits. The first call queues the work.",
    "GetLeaderboard": "Anyone.",
    "ListBoards": "Anyone: there is one leaderboard for each set of terms that the contest has played under.",
    "GetStatus": "Staff. An administrator who names no contest gets the whole server's.",
    "GetSpeed": "Anyone: how fast the server plays, to compare with your own computer.",
    "RetryParked": "Staff: queue parked work again. The contest is chosen as in GetStatus.",
    "RebuildRatings": "Administrators: compute all standings again from the recorded results.",
    "PruneReplays": "Administrators: delete old replays and logs. Results and ratings stay.",
    "EditUser": "Any user, for their own display name and e-mail address. Other changes are for whoever manages the account: an administrator, or an organiser of all the contests that the user is in.",
    "GetUser": "Whoever manages the account: who is meant by a name, an address or a number.",
    "EraseUser": "Whoever manages the account: remove a person and their own code. Results stay, under a neutral name.",
    "CreateContest": "Administrators.",
    "EditContest": "Organisers. New terms start a new board.",
    "GetContest": "Anyone.",
    "ListContests": "Anyone: the public contests and your own, newest first.",
    "ArchiveContest": "Organisers: make it read-only, and cancel its tournaments.",
    "ListChanges": "Staff: who changed what, newest first.",
    "Join": "Any user: use an invite code to enter another contest, or a team.",
    "ListInvites": "Staff.",
    "AddInviteCode": "Organisers: a further code for an invite, such as for its poster. The earlier ones go on working.",
    "RevokeInvite": "Organisers.",
    "ListMembers": "Staff.",
    "AnswerInvitation": "Any user: accept or decline a place that a contest's organiser has offered your account.",
    "SetMember": "Organisers: invite a user, or change a member's role. Staff: change a member's team or record.",
    "RemoveMember": "Organisers. The team's bots play on, and the member can be brought back as they were.",
    "ListTeams": "Anyone.",
    "RenameTeam": "The team or staff.",
    "DisqualifyTeam": "Organisers: strike out all of a team's bots and take no more from it, or reverse that.",
    "ExtendDeadline": "Staff: give one team a later deadline.",
    "MoveBot": "Staff: give a bot, with its versions and results, to another team.",
    "ImportRoster": "Organisers: add and update participants from a CSV or XLSX file. Nobody is removed.",
    "CreateLinks": "Organisers: one-time links that sign in to the site.",
    "CollectHandIns": "Staff: submit each hand-in in a learning platform's zip for its team.",
    "ListHandIns": "Staff: every attempt to submit, newest first, with those that were refused.",
    "AssignHandIn": "Staff: submit a hand-in that was left out.",
    "TakeBackHandIn": "Staff: take a hand-in away from the team that it went to, whose earlier entry then plays again.",
    "DiscardHandIn": "Staff: set aside a hand-in that was left out. Collecting again does not bring it back.",
    "SetStarter": "Organisers: give the contest a starter kit of its own.",
    "GetStarter": "Anyone.",
    "StartGrading": "Staff: play the entries that have no verdict yet, and then make a new sheet.",
    "GetGrades": "Staff.",
    "ReplaceSheet": "Staff: make the draft the sheet that stands.",
    "SetMark": "Staff: set one student's mark, whatever their bot earns.",
    "GetProgress": "Participants: how your team's entry is doing against the grading plan.",
    "FindSimilar": "Staff: pairs of bots that look or play alike. Call it until `waiting` is 0.",
    "Announce": "Staff: put words on every page of the contest.",
    "WithdrawAnnouncement": "Staff.",
    "RevealTournament": "Staff: show a finished tournament's results to everyone, without the stage.",
    "SetResult": "Organisers: make a finished tournament the contest's result. Once it is revealed, the freeze ends.",
    "GetResult": "Anyone.",
    "SetCredit": "Participants: agree to be named if your team is among the winners, or take that back.",
    "PublishVersion": "The team, once the contest has closed for all: let everyone who sees it have a version's code.",
    "EnterGuest": "Staff: enter a bot that was published in another contest, as an opponent.",
    "DownloadEntries": "Staff: every entry but the house's, as one zip with a folder for each team and bot.",
    "OpenDraft": "Participants: your team's draft in the editor. The first call makes it.",
    "SyncDraft": "The team: send your edits, and get those that you have not seen. Yours are taken only if you have seen all earlier ones. Otherwise move yours past those that come back, and send again.",
    "SubmitDraft": "Participants: submit a script, with the other files of the bot that it replaces.",
    "StartRun": "Participants: play a script against a rival for a moment. It replaces your unfinished run.",
    "GetRun": "The team or staff, for six hours.",
    "GetRunStory": "The team or staff: one round of a run, move by move.",
    "OpenSitting": "Anyone: begin an unrated game against a bot, or go on with your unfinished one.",
    "GetSitting": "Its player. Ask until the bots have moved.",
    "MakeMove": "Its player.",
    "GetSittingStory": "Its player: a round that has ended, move by move and with all hands.",
    "GetSittingRemarks": "Its player: their chances and clear mistakes in a round that has ended.",
    "GetCue": "Anyone: where a tournament's stage stands.",
    "GetScene": "Anyone. While the tournament is sealed, only up to the scene that the host is showing.",
    "ShowScene": "Staff: show a scene to all who follow. The last one reveals the tournament, and ends the show.",
    "CollectToken": "Anyone: get a token, once its owner has agreed to that in a browser. Ask until it comes.",
    "SignUp": "Any user with a confirmed address: enter a contest whose sign-up is open, or apply to it.",
    "ListApplicants": "Staff: who is waiting to be approved, oldest first.",
    "ApproveApplicants": "Organisers.",
    "BanUsers": "Whoever manages the accounts: lock them out, strike their bots, and hide the names that they chose.",
    "VoidMatches": "Staff: take played matches out of all standings, and have others played.",
    "SetNotices": "Administrators: where the contest's results and announcements are sent.",
    "CarryOn": "Participants: take your team and its entries on to the contest's next season.",
    "SetDivision": "The team, or staff. A division that staff have set is fixed.",
}
