"""Generated from proto/ by scripts/stubs. Do not edit."""

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import Field

from arena.calls.base import Answer, AnyCase, Input, Text, Verbatim
from arena.calls.enums import (
    ContestState,
    HandInState,
    JobState,
    Role,
    Route,
    TournamentState,
)
from arena.config.grading import GradingPlan
from arena.config.terms import Terms
from arena.referee.report import Report, Tryout
from arena.replay.verdict import Verdict
from arena.tournament.bracket import Ending
from arena.tournament.formats import Format
from arena.tournament.plan import Estimate, Plan


class Question(Answer):
    "Something about a roster's columns that only its sender knows."

    field: str = Field(default="", description="Such as student_id or team.")
    choices: list[str] = Field(default=[], description="Headings that it might be read from.")


class RosterLine(Answer):
    line: int = Field(default=0, description="In the file.")
    user: str = Field(default="", description="The account that it stands for.")
    name: str = Field(default="", description="The person's full name.")
    email: str = Field(default="", description="Only staff and the user see it.")
    student_id: str = Field(default="", description="Only staff and the user see it.")
    team: str = Field(default="", description="The team's name.")
    outcome: str = Field(
        default="",
        description="added, invited, restored, updated or unchanged. Empty if there is a problem.",
    )
    problem: str = Field(default="", description="Why this line was left out.")
    effects: list[str] = Field(default=[], description="What else it changes, in sentences.")


class SignInLink(Answer):
    user: str = Field(default="", description="The account's name.")
    name: str = Field(default="", description="The person's full name.")
    email: str = Field(default="", description="Only staff and the user see it.")
    path: str = Field(default="", description="To put after the site's address. It works once.")
    problem: str = Field(default="", description="Why this person got no link, or no mail.")


class HandIn(Answer):
    "One attempt to submit."

    path: str = Field(default="", description="In the archive, or the name of the uploaded file.")
    team: str = Field(default="", description="Empty unless it was matched to exactly one.")
    problem: str = Field(default="", description="Why it was not submitted, or did not qualify.")
    bot: str = Field(default="", description="The name that it was submitted under.")
    version: int = Field(default=0, description="0 in a dry run.")
    late: bool = Field(
        default=False,
        description="It came after the deadline, or the learning platform marked it so.",
    )
    id: int = Field(default=0, description="Unique on the server. 0 in a dry run.")
    user: str = Field(default="", description="Who sent it, if that is known.")
    route: Route = Field(description="How it came.")
    at: str = Field(default="", description="When it was handed in, or else collected.")
    state: HandInState = Field(description="What became of it.")
    assignable: bool = Field(
        default=False, description="It was left out, and its files are kept for AssignHandIn."
    )
    can_be_taken_back: bool = Field(
        default=False, description="Staff gave it to its team, so TakeBackHandIn can undo that."
    )


class Origin(Answer):
    "Who is behind a version, and when it came."

    team: str = Field(default="", description="The team's name.")
    members: list[str] = Field(
        default=[], description="Its members, as the staff have them on record."
    )
    handed_in_at: str = Field(default="", description="Empty if that is not known.")
    collected_at: str = Field(default="", description="Otherwise, when the staff took it in.")
    team_disqualified: bool = Field(default=False, description="The whole team is struck out.")


class Mark(Answer):
    "One student's grade."

    user: str = Field(default="", description="The account's name.")
    name: str = Field(default="", description="The person's full name.")
    email: str = Field(default="", description="Only staff and the user see it.")
    student_id: str = Field(default="", description="Only staff and the user see it.")
    team: str = Field(default="", description="The team's name.")
    bot: str = Field(default="", description="The version that was graded, as NAME@NUMBER.")
    points: float = Field(default=0, description="With the bonus.")
    passed: list[str] = Field(default=[], description="The bots that it beat.")
    bonus: float = Field(default=0, description="The part of the points that is for the rank.")
    reason: str = Field(default="", description="For every point that was not given.")
    login: str = Field(default="", description="On the learning platform, from the roster.")
    canvas_id: str = Field(default="", description="From the roster.")
    section: str = Field(default="", description="From the roster.")
    close: list[str] = Field(
        default=[], description="The bots that it neither clearly beat nor clearly lost to."
    )
    version: int = Field(
        default=0, description="The number of the version that was graded. 0 if there is none."
    )
    late_days: int = Field(default=0, description="Begun since its deadline.")
    handed_in_at: str = Field(
        default="", description="When that version was handed in. Empty if that is not known."
    )
    like_house: str = Field(
        default="", description="The house bot that it is a copy of. Empty if none."
    )
    collected_at: str = Field(
        default="", description="When the staff took the version in, if handed_in_at is not known."
    )
    voided: list[str] = Field(
        default=[],
        description="The bots against which its verdict rests on a match that has since been voided.",
    )


class Grades(Answer):
    tournament_id: int = Field(
        default=0,
        description="Of the last finished grading. 0 if there is none, and then there are no students.",
    )
    outdated: bool = Field(default=False, description="Grading now would give another sheet.")
    possible: float = Field(default=0, description="The most points that a student can get.")
    students: list[Mark] = Field(
        default=[], description="Every participant, also those with no bot."
    )
    sheet: int = Field(default=0, description="Its number. 0 for a draft.")
    made_at: str = Field(default="", description="In UTC, as RFC 3339.")
    changes: list[MarkChange] = Field(default=[], description="From the sheet before it.")
    digest: str = Field(
        default="", description="Differs between any two sheets that say different things."
    )


class Goal(Answer):
    "How a team's entry is doing against one bot of the grading plan."

    bot: str = Field(default="", description="The one to beat.")
    points: float = Field(default=0, description="For beating it.")
    games: int = Field(default=0, description="Of practice so far, or of the grading.")
    win_rate: float = Field(default=0, description="From 0 to 1.")
    interval: tuple[float, float] = Field(default=(0, 0), description="95%: low, high.")
    outlook: str = Field(
        default="", description="ahead, behind, close, or waiting while there are no games."
    )
    graded: bool = Field(
        default=False,
        description="The figures are the verdict of a grading, and no longer practice.",
    )


class SimilarPair(Answer):
    "A lead, not a verdict."

    a: str = Field(default="", description="TEAM/NAME.")
    b: str = Field(
        default="", description="TEAM/NAME, with SLUG: before it if it is in another contest."
    )
    code: float = Field(
        default=0, description="The share of the smaller one's own code that the other has too."
    )
    play: float = Field(
        default=0, description="How often they choose alike where the field disagrees."
    )
    flagged_by: list[str] = Field(default=[], description="code, play or both.")
    disqualified: list[str] = Field(default=[], description="Those of the two that are.")
    origins: list[Origin] = Field(default=[], description="Of a, and of b.")


class MarkChange(Answer):
    user: str = Field(default="", description="The account's name.")
    name: str = Field(default="", description="The person's full name.")
    before: float | None = Field(
        default=None, description="Absent if they were not on the earlier sheet."
    )
    after: float | None = Field(default=None, description="Absent if they are not on the new one.")
    why: str = Field(default="", description="Every cause, each with what it adds or takes away.")


class Contender(Answer):
    "One bot in one tie."

    seed: int = Field(default=0, description="From 1: its place among the tournament's entrants.")
    label: str = Field(
        default="", description="NAME, or TEAM/NAME if the contest has several bots of that name."
    )
    team_title: str = Field(default="", description="The team's name as it was typed, for showing.")
    wins: int = Field(default=0, description="Games, with those that a rival forfeited.")
    forfeited: bool = Field(default=False, description="It forfeited one of the tie's matches.")
    disqualified: bool = Field(
        default=False, description="It was disqualified while the tie was open."
    )


class Tie(Answer):
    "One table of a knockout."

    contenders: list[Contender] = Field(
        default=[], description="Best first. With equal scores the better seed leads."
    )
    going_on: int = Field(default=0, description="The first so many win it.")
    games: int = Field(default=0, description="Played so far.")
    ending: Ending | None = Field(default=None, description="Absent while it is being played.")
    for_third_place: bool = Field(
        default=False, description="It is between the losers of the semi-finals."
    )


class KnockoutRound(Answer):
    name: str = Field(default="", description='Such as "Semi-finals".')
    first_deal: int = Field(
        default=0, description="Its matches have a first_deal from this one up to the next round's."
    )
    ties: list[Tie] = Field(
        default=[], description="From the top of the bracket down, with the byes."
    )


class Winner(Answer):
    place: int = Field(default=0, description="1 to 3, among the teams. Equal results share one.")
    owner: str = Field(default="", description="The team.")
    team_title: str = Field(default="", description="The team's name as it was typed, for showing.")
    name: str = Field(default="", description="Of the team's best bot.")
    version: int = Field(default=0, description="The version's number.")
    close: bool = Field(default=False, description="Luck could have put the next team ahead of it.")
    members: list[str] = Field(default=[], description="Only those who have agreed to be named.")


class Result(Answer):
    "The outcome of the tournament that the organiser has marked as the contest's result."

    title: str = Field(default="", description="The contest's.")
    tournament_id: int = Field(default=0, description="As ListTournaments gives it.")
    tournament_name: str = Field(default="", description="As pages show it.")
    winners: list[Winner] = Field(default=[], description="Best first.")


class Membership(Answer):
    "One of the caller's own contests."

    contest: str = Field(default="", description="Its slug.")
    role: Role = Field(description="In the contest.")
    team: str = Field(default="", description="Empty for staff who have no bot.")
    retired: list[str] = Field(
        default=[],
        description="Only from Join: their bots that it retires, since the new team has no room for them.",
    )
    team_title: str = Field(default="", description="The team's name as it was typed, for showing.")
    effects: list[str] = Field(
        default=[], description="Only from Join: what else it changes for them, in sentences."
    )


class Member(Answer):
    "A user as a contest's staff see them."

    user: str = Field(default="", description="The account's name.")
    name: str = Field(default="", description="As the staff have it on record.")
    email: str = Field(default="", description="Only staff and the user see it.")
    student_id: str = Field(default="", description="Only staff and the user see it.")
    role: Role = Field(description="In the contest.")
    team: str = Field(default="", description="Empty for staff who have no bot.")
    disabled: bool = Field(default=False, description="The account cannot sign in or call.")
    invited: bool = Field(default=False, description="They have yet to accept.")
    own_email: str = Field(
        default="",
        description="The address in their account, if it is another. It never goes into a grade sheet.",
    )
    extension_local: str = Field(
        default="",
        description="Their extension, in the zone it was given in. Empty if they have none.",
    )
    credit: str = Field(
        default="",
        description="What they have agreed to be called among the winners. Empty if they have not.",
    )
    effects: list[str] = Field(
        default=[], description="Only in the answer to a change: what it costs, in sentences."
    )
    banned: bool = Field(default=False, description="The account is banned.")


class Team(Answer):
    name: str = Field(default="", description="Unique in its contest.")
    members: list[str] = Field(
        default=[], description="Display names, shown to the team itself and to staff."
    )
    bots: list[str] = Field(default=[], description="The names of its bots that have an entry.")
    deadline: str = Field(
        default="",
        description="Its extension, shown to the team itself and to staff. Empty if it has none.",
    )
    deadline_local: str = Field(default="", description="The same in the zone it was given in.")
    title: str = Field(
        default="", description="Its name as it was typed, for showing. Calls take either."
    )
    disqualified: bool = Field(
        default=False, description="All its bots are struck out, and it can enter no more."
    )
    division: str = Field(default="", description="Empty if it has none.")
    division_is_fixed: bool = Field(
        default=False, description="Staff have set it, so the team cannot change it."
    )


class Invite(Answer):
    id: int = Field(default=0, description="Unique on the server.")
    role: Role = Field(description="What it makes those who use it.")
    team: str = Field(
        default="", description="The team that they join. Empty gives each a team of their own."
    )
    uses_left: int = Field(default=0, description="How many more people it admits.")
    expires_at: str = Field(default="", description="Empty if it never does.")
    usable: bool = Field(default=False, description="False once it is used up, expired or revoked.")


class Change(Answer):
    "One line of a contest's log."

    id: int = Field(default=0, description="Unique on the server.")
    at: str = Field(default="", description="In UTC, as RFC 3339.")
    user: str = Field(
        default="",
        description="Who made it. `local` is whoever runs commands on the server's machine.",
    )
    text: str = Field(default="", description="What they did, in plain words.")


class User(Answer):
    name: str = Field(default="", description="The account's name.")
    admin: bool = Field(
        default=False,
        description="True for the server's administrator, who is an organiser of every contest.",
    )
    disabled: bool = Field(default=False, description="The account cannot sign in or call.")
    display_name: str = Field(default="", description="How the person is shown.")
    email: str = Field(default="", description="Shown to the user and to staff.")
    student_id: str = Field(default="", description="Shown to the user and to staff.")
    confirmed_email: str = Field(
        default="",
        description="The address that they have shown to be theirs. Empty if there is none.",
    )
    banned: bool = Field(
        default=False,
        description="They are disabled, with their bots struck out and their names hidden.",
    )


class Version(Answer):
    "One submission of a bot. It never changes."

    bot: str = Field(default="", description="The bot's name within its team.")
    number: int = Field(default=0, description="Counts from 1 for each bot.")
    owner: str = Field(default="", description="The team.")
    state: JobState = Field(description="Of its build and qualification.")
    qualified: bool = Field(
        default=False, description="It was built and played its trial without a fault."
    )
    active: bool = Field(default=False, description="It is its bot's entry.")
    disqualified: bool = Field(
        default=False, description="Its games are struck out of all standings."
    )
    submitted_at: str = Field(default="", description="In UTC, as RFC 3339.")
    report: Report | None = Field(default=None, description="Only for its team and the staff.")
    label: str = Field(
        default="", description="NAME, or TEAM/NAME if the contest has several bots of that name."
    )
    contest: str = Field(default="", description="Its contest's slug.")
    queue_place: int = Field(
        default=0,
        description="While it waits to be tested: 1 if it is next in its contest. Otherwise 0.",
    )
    retired: bool = Field(
        default=False, description="Its bot has been withdrawn, so no version of it is an entry."
    )
    like_house: str = Field(
        default="", description="The house bot that it is a copy of. Empty if none."
    )
    full_name: str = Field(default="", description="TEAM/NAME.")
    status: str = Field(
        default="",
        description="active, qualified, retired, failed or disqualified; or until it is tested, its state.",
    )
    team_title: str = Field(default="", description="The team's name as it was typed, for showing.")
    published: bool = Field(
        default=False, description="Its team lets everyone who sees the contest have its code."
    )
    left_ladder: bool = Field(
        default=False,
        description="It is off the ladder for its forfeits, until it is activated again. Only for its team and the staff.",
    )


class Log(Answer):
    match_id: int = Field(default=0, description="As ListMatches gives it.")
    version: int = Field(default=0, description="The version's number.")
    verdict: Verdict = Field(description="How it ended for the bot.")
    fault: str = Field(
        default="", description="The fault in plain words, with a command that reproduces it."
    )
    output: str = Field(default="", description="The start and the end of what it printed.")


class Entrant(Answer):
    name: str = Field(default="", description="The bot's name within its team.")
    version: int = Field(default=0, description="The version's number.")
    owner: str = Field(default="", description="The team.")
    disqualified: bool = Field(
        default=False, description="Its games are struck out of all standings."
    )
    label: str = Field(
        default="", description="NAME, or TEAM/NAME if the contest has several bots of that name."
    )
    team_title: str = Field(default="", description="The team's name as it was typed, for showing.")
    competing: bool = Field(
        default=False,
        description="Its team is one of participants, and not the house's or the staff's.",
    )
    hash: str = Field(
        default="",
        description="SHA-256 of the version's files as they were sent. Only for its team and the staff.",
    )


class Tournament(Answer):
    id: int = Field(default=0, description="Unique on the server.")
    name: str = Field(default="", description="As pages show it.")
    format: Format = Field(description="How the bots are paired.")
    state: TournamentState = Field(description="Where it stands now.")
    matches: int = Field(
        default=0, description="Scheduled so far. Swiss and until_settled add more as they go."
    )
    matches_done: int = Field(default=0, description="Those that have been recorded.")
    matches_parked: int = Field(
        default=0, description="Those that the arena failed to play, and that wait for a retry."
    )
    seed_hash: str = Field(
        default="", description="SHA-256 of the seed's decimal digits, published from the start."
    )
    seed: str = Field(default="", description="Empty until the tournament has finished.")
    created_at: str = Field(default="", description="In UTC, as RFC 3339.")
    entrants: list[Entrant] = Field(default=[], description="Left out of lists.")
    looks: int = Field(
        default=0,
        description="How often the standings may be consulted to decide what to play next.",
    )
    contest: str = Field(default="", description="Its contest's slug.")
    terms: Terms = Field(description="What its matches are played under.")
    waiting_for: int = Field(
        default=0,
        description="Uploads made before it was created that are still being tested. It has no matches until then.",
    )
    error: str = Field(default="", description="Why it cannot go on.")
    notes: list[str] = Field(
        default=[],
        description="What became of uploads that it waited for in vain. Left out of lists.",
    )
    minutes: float = Field(
        default=0, description="The time that it was given. 0 if it has no limit."
    )
    ends_at: str = Field(
        default="",
        description="When that runs out, in UTC, as RFC 3339. Empty unless it is running against the clock.",
    )
    sealed: bool = Field(
        default=False,
        description="Its results are for the staff alone: it awaits the stage, or the board is frozen.",
    )
    is_result: bool = Field(default=False, description="It is the contest's result.")
    bracket: list[KnockoutRound] = Field(
        default=[],
        description="A knockout's rounds so far. Left out of lists, and for those from whom it is sealed.",
    )
    arena_version: str = Field(
        default="", description="Of the arena that it was created in. Empty before 3.0.0."
    )
    arguments: list[str] = Field(
        default=[],
        description="Of `arena tournament run`, for the same tournament, without its bots and its seed.",
    )
    effects: list[str] = Field(
        default=[], description="Only in the answer to a change: what it costs, in sentences."
    )


class MatchBot(Answer):
    name: str = Field(default="", description="The bot's name within its team.")
    version: int = Field(default=0, description="The version's number.")
    wins: int = Field(default=0, description="Games, with a shared first place counted as a win.")
    points: int = Field(default=0, description="Of the rounds that it won.")
    cards_played: int = Field(default=0, description="Over the whole match.")
    cards_drawn: int = Field(default=0, description="Penalties included.")
    verdict: Verdict | None = Field(default=None, description="How it ended for the bot.")
    owner: str = Field(default="", description="The team.")
    label: str = Field(
        default="", description="NAME, or TEAM/NAME if the contest has several bots of that name."
    )
    disqualified: bool = Field(
        default=False, description="If so, the match counts for nobody's rating."
    )
    team_title: str = Field(default="", description="The team's name as it was typed, for showing.")
    counters: dict[str, int] = Field(
        default={}, description="What the bot has counted itself. Only for its team and the staff."
    )


class Match(Answer):
    id: int = Field(default=0, description="Unique on the server.")
    tournament_id: int = Field(default=0, description="0 for a ladder match.")
    number: int = Field(default=0, description="Its place in the tournament's schedule.")
    state: JobState = Field(description="Where it stands now.")
    first_deal: int = Field(
        default=0,
        description="Where it begins in the course of its tournament, counted in laps of one game for each seat.",
    )
    games: int = Field(
        default=0, description="A multiple of the seats, so that each bot begins equally often."
    )
    rounds: int = Field(
        default=0, description="More than the games, if a game is played to a target."
    )
    seconds: float = Field(default=0, description="That it took to play.")
    sandboxed: bool = Field(default=False, description="False if any bot ran unconfined.")
    bots: list[MatchBot] = Field(default=[], description="In their seat order.")
    replay_hash: str = Field(default="", description="SHA-256 of the moves.")
    error: str = Field(default="", description="Why it is parked. Shown to organisers.")
    board_id: int = Field(default=0, description="The board whose terms it has.")
    contest: str = Field(default="", description="Its contest's slug.")
    challenge: bool = Field(
        default=False,
        description="Unrated, and seen only by the staff and the team of the first bot.",
    )
    attempt: int = Field(
        default=0,
        description="How often it has been begun, each time with new cards. A match that an earlier release played, on mirrored deals, has 0.",
    )
    finished_at: str = Field(
        default="", description="In UTC, as RFC 3339. Empty until it has been played."
    )
    worker: str = Field(default="", description="That played it. Only for staff.")
    void_reason: str = Field(
        default="", description="Why staff have voided it. Empty unless they have."
    )


class Standing(Answer):
    rank: int | None = Field(
        default=None,
        description="Bots with equal results share one. A bot that is not linked has none: 0, and null in JSON.",
    )
    name: str = Field(default="", description="The bot's name within its team.")
    version: int = Field(default=0, description="The version's number.")
    owner: str = Field(default="", description="The team.")
    mu: float = Field(default=0, description="The estimated strength.")
    sigma: float = Field(default=0, description="The uncertainty of mu.")
    score: float = Field(
        default=0,
        description="Orders the standings: mu - 3 sigma, except in a tournament with minutes.",
    )
    games: int = Field(default=0, description="That count for these standings.")
    wins: int = Field(default=0, description="Games, with a shared first place counted as a win.")
    win_rate: float = Field(
        default=0,
        description="Wins over games, from 0 to 1. It depends on whom the bot met; field_win_rate does not.",
    )
    interval: tuple[float, float] = Field(
        default=(0, 0), description="The 95% interval of the win rate: low, high."
    )
    best_rank: int = Field(default=0, description="The ranks that the results cannot rule out.")
    worst_rank: int = Field(
        default=0, description="The other end of the range that begins with best_rank."
    )
    tied_with_next: bool = Field(
        default=False, description="True if it cannot yet be told apart from the next bot down."
    )
    provisional: bool = Field(
        default=False,
        description="True while it has too few games to pass a bot that it has not clearly outplayed.",
    )
    faults: int = Field(default=0, description="Matches that it forfeited.")
    label: str = Field(
        default="", description="NAME, or TEAM/NAME if the contest has several bots of that name."
    )
    like_house: str = Field(
        default="", description="The house bot that it is a copy of. Empty if none."
    )
    field_win_rate: float = Field(
        default=0,
        description="The share of games to expect against rivals drawn from the whole field, less what it forfeits.",
    )
    field_interval: tuple[float, float] = Field(
        default=(0, 0), description="The 95% interval of field_win_rate: low, high."
    )
    linked: bool = Field(
        default=False,
        description="False while no chain of results leads from it to the largest group. Its rate is then against its own group.",
    )
    walkovers: int = Field(
        default=0,
        description="Of its games and wins, those that it got because every rival forfeited. They do not count for its rating.",
    )
    team_title: str = Field(default="", description="The team's name as it was typed, for showing.")
    left_ladder: bool = Field(
        default=False,
        description="It has forfeited several ladder matches in a row, and gets no more until its team acts.",
    )
    division: str = Field(default="", description="Its team's. Empty if that has none.")


class Board(Answer):
    id: int = Field(default=0, description="Unique on the server.")
    title: str = Field(default="", description="As pages show it.")
    terms: Terms = Field(description="What its matches were played under.")


class Leaderboard(Answer):
    board: Board = Field(description="The terms that these results are under.")
    games: int = Field(default=0, description="That the standings rest on.")
    rating_system: str = Field(default="", description="trueskill or openskill.")
    standings: list[Standing] = Field(default=[], description="Best first.")
    contest: str = Field(default="", description="Its contest's slug.")
    disqualified: list[Entrant] = Field(
        default=[], description="A tournament's entrants whose games are struck out."
    )
    error: str = Field(
        default="", description="Set if the standings could not be brought up to date."
    )
    frozen_at: str = Field(
        default="",
        description="The time at which the board stops for the caller, in UTC, as RFC 3339. Empty if it is live.",
    )
    sealed: bool = Field(
        default=False,
        description="The tournament's standings are kept from the caller, so there are none here.",
    )
    total: int = Field(
        default=0, description="The number of rows that fit the search, on all pages."
    )
    next_page_token: str = Field(default="", description="Empty on the last page.")
    own: list[Standing] = Field(
        default=[],
        description="With a page size: the rows of the caller's team, wherever they stand.",
    )
    behind_seconds: int = Field(
        default=0,
        description="How long results have waited to be shown here. 0 while that is under half a minute.",
    )


class Worker(Answer):
    name: str = Field(default="", description="Its host and process.")
    busy: bool = Field(default=False, description="It has a job in hand.")
    seen_seconds_ago: float = Field(default=0, description="Since it last reported in.")


class Parked(Answer):
    match_id: int = Field(default=0, description="0 for a submission.")
    what: str = Field(default="", description="The job, in words.")
    error: str = Field(default="", description="Why it last failed.")


class Status(Answer):
    workers: list[Worker] = Field(default=[], description="Those that are reporting in.")
    pending: int = Field(default=0, description="Matches that wait.")
    running: int = Field(default=0, description="Matches in play.")
    done: int = Field(default=0, description="Matches that have been recorded.")
    submissions_waiting: int = Field(default=0, description="Uploads that have no report yet.")
    games_per_second: float = Field(default=0, description="Over the last minute.")
    parked: list[Parked] = Field(default=[], description="What has failed, and waits for a retry.")
    warning: str = Field(
        default="",
        description="Why waiting jobs are not being done, or standings lag. Empty if all is well.",
    )
    space: dict[str, int] = Field(
        default={},
        description="Bytes, by what takes them. Only in the whole server's status. Files are those on its machine.",
    )
    standings_behind_seconds: float = Field(
        default=0, description="The age of the oldest change that standings do not show yet."
    )
    left_ladder: int = Field(
        default=0, description="Entries that are off the ladder for their forfeits."
    )
    backups: Backups | None = Field(
        default=None,
        description="Only in the whole server's status, and if it has ARENA_BACKUP_FOLDER.",
    )


class Backups(Answer):
    "How the nightly backups are going."

    age_seconds: float | None = Field(
        default=None, description="Of the last one that was checked. Absent if there is none."
    )
    missed: bool = Field(
        default=False,
        description="The latest try failed, or there has been no backup for 26 hours.",
    )
    error: str = Field(default="", description="Why the latest try failed.")


class Contest(Answer):
    slug: str = Field(default="", description="Its name in commands and addresses.")
    title: str = Field(default="", description="As pages show it.")
    state: ContestState = Field(description="Where it stands now.")
    opens: str = Field(default="", description="Empty if it is open from the start.")
    opens_local: str = Field(default="", description="The same in the zone it was given in.")
    deadline: str = Field(default="", description="Empty if there is none.")
    deadline_local: str = Field(default="", description="The same in the zone it was given in.")
    terms: Terms = Field(description="What its matches are played under.")
    role: Role | None = Field(default=None, description="The caller's.")
    team: str = Field(default="", description="The caller's.")
    extension: str = Field(
        default="", description="The deadline of the caller's team, if it is later."
    )
    extension_local: str = Field(default="", description="The same in the zone it was given in.")
    own_state: ContestState = Field(
        description="For the caller's team: open for as long as its extension lasts."
    )
    revision: int = Field(default=0, description="Goes up whenever the settings change.")
    late_until: str = Field(
        default="",
        description="Until when the caller's team may hand in late. Empty without a late policy.",
    )
    late_until_local: str = Field(default="", description="The same in the deadline's zone.")
    has_starter: bool = Field(default=False, description="It has a starter kit of its own.")
    settings: ContestSettings = Field(description="All of them, as EditContest takes them.")
    team_title: str = Field(default="", description="The team's name as it was typed, for showing.")
    freeze: str = Field(
        default="",
        description="When the board stops for all but the staff. Empty if it never does.",
    )
    freeze_local: str = Field(default="", description="The same in the zone it was given in.")
    frozen: bool = Field(default=False, description="That time has come.")
    announcements: list[Announcement] = Field(
        default=[], description="Those that stand, newest first."
    )
    on_stage: int = Field(
        default=0,
        description="The tournament that is waiting for the stage, or is being revealed. 0 if there is none.",
    )
    left_ladder: list[str] = Field(
        default=[],
        description="The bots of the caller's team whose entries are off the ladder for their forfeits.",
    )
    next_season: str = Field(
        default="",
        description="The slug of the contest that follows it. Empty if the caller can know of none.",
    )
    notices: list[str] = Field(
        default=[],
        description="The kinds of place that its notices go to. Only for administrators.",
    )
    effects: list[str] = Field(
        default=[], description="Only in the answer to a change: what it costs, in sentences."
    )


class ContestSettings(Input):
    "What to set in a contest; one that is left out stays as it is. The TOML file, the flags of `arena contest` and the Settings form are made from this list."

    title: str | None = Field(
        default=None,
        description="As pages show it.",
        max_length=120,
        title="Title",
        pattern="^[^\\x00-\\x1f]*$",
    )
    deadline: str | None = Field(
        default=None,
        description="Such as 2027-03-01 23:59 or +3h, or a date for the end of that day. Empty or none lifts it.",
        title="Deadline",
    )
    opens: str | None = Field(
        default=None,
        description="When submissions open. A date is the start of that day, and empty is at once.",
        title="Opens",
    )
    freeze: str | None = Field(
        default=None,
        description="The board that others see stops at this time. Empty or none lifts it.",
        title="Freeze",
    )
    time_zone: str | None = Field(
        default=None,
        description="Of times that are given without one, such as Europe/Oslo. Empty is your own.",
        title="Time zone",
    )
    bots_per_team: int | None = Field(
        default=None,
        description="0 is no cap.",
        ge=0,
        le=1000000000,
        title="Active bots for each team",
    )
    team_size: int | None = Field(
        default=None,
        description="When they team up by invite. 0 is no cap.",
        ge=0,
        le=1000000000,
        title="Members of a team",
    )
    private: bool | None = Field(
        default=None, description="Only members see anything of it.", title="Private"
    )
    description: str | None = Field(
        default=None,
        description="In Markdown, for the About page.",
        max_length=50000,
        title="Description",
        pattern="^[^\\x00]*$",
    )
    grading: GradingPlan | None = Field(default=None, description="Replaces the whole plan.")
    preset: str | None = Field(default=None, description="quick, classic or party.")
    options: dict[str, Text] = Field(
        default={},
        description="Changes to the preset, or else to the present rules, by the field names of Rules.",
    )
    seats: int | None = Field(
        default=None, description="At each table, 2 to 10.", ge=0, le=2147483647, title="Seats"
    )
    packages: str | None = Field(
        default=None,
        description="For all bots, between spaces: scikit-learn six==1.17.",
        title="Python packages",
    )
    memory_mib: int | None = Field(
        default=None,
        description="For all of a bot's processes and scratch files.",
        ge=0,
        le=2147483647,
        title="Memory in MiB",
    )
    increment: float | None = Field(
        default=None,
        description="CPU time that a bot earns with each decision.",
        title="Seconds for each decision",
    )
    bank: float | None = Field(
        default=None,
        description="CPU time that a bot starts each match with.",
        title="Seconds in the bank",
    )
    startup_seconds: float | None = Field(
        default=None, description="For a bot to start listening.", title="Seconds to start"
    )
    stall_seconds: float | None = Field(
        default=None,
        description="For one call, and for all its sleep in a match.",
        title="Backstop in seconds",
    )
    processes: int | None = Field(
        default=None,
        description="For each bot.",
        ge=0,
        le=2147483647,
        title="Processes and threads",
    )
    open_files: int | None = Field(
        default=None, description="For each process.", ge=0, le=2147483647, title="Open files"
    )
    scratch_mib: int | None = Field(
        default=None,
        description="The size of a bot's /tmp.",
        ge=0,
        le=2147483647,
        title="Scratch space in MiB",
    )
    output_kib: int | None = Field(
        default=None,
        description="Of what a bot prints in one match.",
        ge=0,
        le=2147483647,
        title="Output kept in KiB",
    )
    ladder_games: int | None = Field(
        default=None,
        description="Each entry's quota. 0 leaves only placement matches.",
        ge=0,
        le=1000000000,
        title="Ladder games",
    )
    submissions_per_hour: int | None = Field(
        default=None,
        description="For each participant.",
        ge=1,
        le=1000000000,
        title="Uploads an hour",
    )
    challenges_per_hour: int | None = Field(
        default=None,
        description="For each team. 0 switches them off.",
        ge=0,
        le=1000000000,
        title="Challenges an hour",
    )
    runs_per_hour: int | None = Field(
        default=None,
        description="From the site's editor, for each participant. 0 switches them off.",
        ge=0,
        le=1000000000,
        title="Runs an hour",
    )
    sittings_per_hour: int | None = Field(
        default=None,
        description="Games that a person begins against a bot on the site. 0 switches them off.",
        ge=0,
        le=1000,
        title="Games against bots an hour",
    )
    rating_system: Annotated[Literal["trueskill", "openskill"], AnyCase] | None = Field(
        default=None, description="TrueSkill is for non-commercial use only.", title="Rating system"
    )
    house_bots: bool | None = Field(
        default=None,
        description="Whether they are entered as opponents. At first they are.",
        title="House bots",
    )
    front_page: bool | None = Field(
        default=None,
        description="The site's bare address shows it. Only an administrator can choose that.",
        title="Front page",
    )
    sign_up: Annotated[Literal["invite", "open", "approval"], AnyCase] | None = Field(
        default=None,
        description="Who can join without an invite: nobody, anyone with a confirmed address, or those whom you approve.",
        title="Sign-up",
    )
    divisions: str | None = Field(
        default=None,
        description="Between commas, such as Beginners, Open. Each team can choose one.",
        max_length=500,
        title="Divisions",
        pattern="^[^\\x00-\\x1f]*$",
    )
    schedule: str | None = Field(
        default=None,
        description="Recurring tournaments, as the [[schedule]] tables of a contest's file.",
        max_length=50000,
        pattern="^[^\\x00]*$",
    )


class Announcement(Answer):
    "Words from the staff, which every page of the contest shows."

    id: int = Field(default=0, description="Unique on the server.")
    text: str = Field(default="", description="Plain text, which may have Markdown links.")
    at: str = Field(default="", description="In UTC, as RFC 3339.")


class Script(Answer):
    "Something that a draft can be started from."

    title: str = Field(default="", description="As the editor offers it.")
    text: str = Field(default="", description="The whole script.")


class Rival(Answer):
    name: str = Field(default="", description="For StartRun.")
    title: str = Field(default="", description="As the editor shows it.")


class Draft(Answer):
    id: int = Field(default=0, description="Unique on the server.")
    text: str = Field(default="", description="With all its edits.")
    edits: int = Field(default=0, description="How many have been made to it.")
    name: str = Field(default="", description="Of the bot that it would become.")
    scripts: list[Script] = Field(
        default=[], description="The team's own bots, and then the starter."
    )
    newer: str = Field(
        default="",
        description="The title of a version that was uploaded after the draft's last change. Empty if none.",
    )
    rivals: list[Rival] = Field(default=[], description="Whom it can run against.")


class Edit(Answer):
    editor: str = Field(
        default="",
        description="Names the browser tab that made it.",
        max_length=40,
        pattern="^\\w*$",
    )
    changes: str = Field(default="", description="A CodeMirror change set, as JSON.")


class Run(Answer):
    id: int = Field(default=0, description="Unique on the server.")
    state: JobState = Field(description="It is cancelled if a newer run has taken its place.")
    rival: str = Field(default="", description="The name of the bot that it plays.")
    outcome: Tryout | None = Field(default=None, description="Absent until it has been played.")


class Review(Answer):
    state: JobState = Field(description="Of the workers' job.")
    rival: str = Field(default="", description="The house bot that it played.")
    findings: Findings | None = Field(
        default=None, description="Absent until it is done, or if there was a fault."
    )
    fault: str = Field(default="", description="Why there are no findings.")
    forfeits: Forfeits | None = Field(
        default=None,
        description="In its real matches, if it has any. They cost more than any habit, and should be mended first.",
    )
    can_be_watched: bool = Field(
        default=False,
        description="Whether the games behind its examples are stored, as they are for all made since 2.0.0.",
    )


class Forfeits(Answer):
    count: int = Field(default=0, description="The matches that a version has forfeited.")
    matches: int = Field(default=0, description="All that it has played.")
    latest: Log = Field(description="With only the end of its output.")


class Findings(Answer):
    rounds: int = Field(default=0, description="That were played.")
    decisions: int = Field(default=0, description="That were weighed.")
    trials: int = Field(default=0, description="Rounds that were played out to weigh them.")
    habits: list[Habit] = Field(default=[], description="Dearest first.")


class Habit(Answer):
    kind: str = Field(default="", description="Such as color or wild_timing.")
    text: str = Field(default="", description="In plain words.")
    cost: float = Field(default=0, description="The wins that it costs in 100 games.")
    interval: tuple[float, float] = Field(default=(0, 0), description="95%, of the cost.")
    count: int = Field(default=0, description="How often it showed.")
    examples: list[Example] = Field(default=[], description="The clearest cases.")


class Example(Answer):
    round: int = Field(default=0, description="Counted through the match.")
    move: int = Field(default=0, description="Counted through the round.")
    situation: str = Field(default="", description="The top card and the hand.")
    chosen: str = Field(default="", description="The move that was made.")
    better: str = Field(default="", description="The move to make.")
    cost: float = Field(
        default=0, description="How many more of 100 such rounds the better move wins."
    )
    position: str = Field(default="", description="As `make_turn` reads it.")


class Remark(Answer):
    move: int = Field(default=0, description="Counted through the round.")
    seat: int = Field(default=0, description="That chose.")
    chance: float = Field(
        default=0,
        description="Of winning the round after the move that was made, by what the seat could know and how these bots play. It is 1 only if the move ends the round, and never 0.",
    )
    better: str = Field(default="", description="Empty unless another move clearly was.")
    cost: float = Field(
        default=0, description="How many more of 100 such rounds the better move wins."
    )


class Story(Answer):
    round: int = Field(default=0, description="Counted through the match.")
    rounds: int = Field(default=0, description="In the match.")
    game: int = Field(default=0, description="That it belongs to.")
    games: int = Field(default=0, description="In the match.")
    round_in_game: int = Field(default=0, description="From 1.")
    rounds_in_game: int = Field(
        default=0, description="More than 1 if the game is played to a target."
    )
    heading: str = Field(default="", description="In plain words.")
    scored: bool = Field(
        default=False, description="The game goes on over rounds, so the scores matter."
    )
    winner: str = Field(default="", description="Of the round. Empty if a forfeit cut it short.")
    game_winners: list[str] = Field(default=[], description="As counted, after forfeits.")
    notices: list[str] = Field(default=[], description="To know before watching.")
    ending: list[str] = Field(default=[], description="How it came out.")
    twins: list[int] = Field(
        default=[],
        description="The rounds with the same cards and the seats rotated. Empty for a match with fresh deals.",
    )
    names: list[str] = Field(default=[], description="By seat.")
    rules: list[str] = Field(default=[], description="In plain words.")
    frames: list[Frame] = Field(default=[], description="One for each move, and one for the end.")


class Frame(Answer):
    "The table before a move, and what led to it."

    events: list[Line] = Field(default=[], description="Since the frame before.")
    names: list[str] = Field(default=[], description="By seat. A stand-in is named as one.")
    scores: list[int] = Field(default=[], description="By seat.")
    hands: list[list[str]] = Field(default=[], description="By seat.")
    top: str = Field(default="", description="The top card.")
    color: str = Field(default="", description="To follow.")
    direction: int = Field(default=0, description="1 or -1.")
    draw_pile_size: int = Field(default=0, description="In cards.")
    pending_draw: int = Field(default=0, description="The penalty that the seat faces.")
    seat: int | None = Field(default=None, description="To move. Absent at the end.")
    decision: str = Field(default="", description="Its kind.")
    question: str = Field(default="", description="The same in plain words.")
    legal: list[str] = Field(default=[], description="Its moves.")
    chosen: str | None = Field(default=None, description="Absent if it made none.")
    note: str = Field(default="", description="The bot's own, for its team and the staff.")
    fault: str = Field(default="", description="If it forfeited here.")
    stand_in: bool = Field(default=False, description="A stand-in makes this move.")
    position: str = Field(default="", description="As `make_turn` reads it.")


class Line(Answer):
    seat: int = Field(default=0, description="That it happened to.")
    public: str = Field(default="", description="As everyone saw it.")
    private: str = Field(default="", description="With the cards that only that seat saw.")


class Sight(Answer):
    "The table as the person sees it, after something has happened. They have seat 0."

    events: list[str] = Field(default=[], description="What has happened, in words.")
    round: int = Field(default=0, description="Counted from 1 within the game.")
    hand: list[str] = Field(default=[], description="The person's own.")
    hand_sizes: list[int] = Field(default=[], description="By seat.")
    scores: list[int] = Field(default=[], description="By seat.")
    top: str = Field(default="", description="The top card.")
    color: str = Field(default="", description="To follow.")
    direction: int = Field(default=0, description="1 or -1.")
    draw_pile_size: int = Field(default=0, description="In cards.")
    pending_draw: int = Field(default=0, description="The penalty that waits for an answer.")
    seat: int = Field(default=0, description="Of the first of these events.")
    ends_round: bool = Field(default=False, description="The round has ended with it.")


class Sitting(Answer):
    id: int = Field(default=0, description="Unique on the server.")
    contest: str = Field(default="", description="Its contest's slug.")
    state: JobState = Field(
        description="Of the bots' moves. It is cancelled if a newer game against the same bot has taken its place."
    )
    bot: str = Field(
        default="", description="TEAM/NAME of the bot in every other seat. Empty for a draft."
    )
    names: list[str] = Field(default=[], description="By seat.")
    rules: list[str] = Field(default=[], description="In plain words.")
    scored: bool = Field(
        default=False, description="The game goes on over rounds, so the scores matter."
    )
    sights: list[Sight] = Field(
        default=[], description="Those after the request's `seen`, or else only the latest."
    )
    seen: str = Field(
        default="", description="Says how far these go. The next request passes it on."
    )
    legal: list[str] = Field(
        default=[], description="The person's moves. Empty unless they are asked."
    )
    question: str = Field(default="", description="What they are asked, in plain words.")
    rounds: int = Field(default=0, description="Those that have ended, and can be watched.")
    rank: int = Field(
        default=0,
        description="The person's place once the game is over, 1 being best. Until then 0.",
    )
    fault: str = Field(
        default="", description="Why the bot forfeited, which ends the game without a result."
    )
    wins: int = Field(default=0, description="Of the person's finished games against this bot.")
    games: int = Field(default=0, description="All of those.")
    log: list[str] = Field(default=[], description="The whole round so far, in words.")


class Cue(Answer):
    scene: int = Field(default=0, description="The one that the host is showing.")
    is_ready: bool = Field(default=False, description="The tournament has finished.")
    is_sealed: bool = Field(default=False, description="Later scenes are still secret.")
    is_host: bool = Field(default=False, description="The caller may call ShowScene.")
    revision: int = Field(default=0, description="Changes whenever a scene may read differently.")


class Place(Answer):
    place: int = Field(default=0, description="From 1, among the teams.")
    name: str = Field(default="", description="As the stage shows it.")
    standing: Standing = Field(description="Of the team's best bot.")


class Scene(Answer):
    "Each kind has only some of the fields."

    kind: str = Field(default="", description="title, bracket, round, score, places or podium.")
    heading: str = Field(default="", description="As the stage shows it.")
    number: int = Field(default=0, description="Counted from 0.")
    last: int = Field(default=0, description="The number of the podium.")
    names: list[str] = Field(
        default=[], description="Of those who appear. In a bracket, of all entrants by seed."
    )
    rounds: list[KnockoutRound] = Field(
        default=[], description="In a bracket. The last is shown as it was before it was played."
    )
    story: Story | None = Field(
        default=None, description="In a round. Absent if there is none to show."
    )
    scores: list[list[int]] = Field(default=[], description="In a score: one for each name.")
    games: int = Field(default=0, description="In a score: how many they played together.")
    tie: Tie | None = Field(default=None, description="In a knockout's score.")
    ahead: list[str] = Field(default=[], description="Those who have won that tie.")
    is_last_round: bool = Field(
        default=False, description="The tie is the final, or the one for third place."
    )
    is_awarded: bool = Field(
        default=False, description="Its winner has been disqualified, so it goes to the next."
    )
    hidden: int = Field(default=0, description="In places: how many at the top are not shown yet.")
    places: list[Place] = Field(default=[], description="Those below them.")
    winners: list[Winner] = Field(default=[], description="On the podium.")


class RegisterRequest(Input):
    invite_code: str = Field(default="", description="The secret that an invite consists of.")
    name: str = Field(default="", description="Of the new account.")
    display_name: str = Field(
        default="",
        description="Optional. Your team is named after it, or else after `name`.",
        max_length=120,
        pattern="^[^\\x00-\\x1f]*$",
    )
    email: str = Field(
        default="",
        description="To sign in with. It never reaches a grade sheet.",
        max_length=254,
        pattern="^([^\\s@\\x00-\\x1f]+@[^\\s@\\x00-\\x1f]+)?$",
    )
    team: str = Field(
        default="",
        description="Optional: what to call your team instead. An invite to a team overrides it.",
    )


class RegisterResponse(Answer):
    user: User = Field(description="As it is after the call.")
    token: str = Field(default="", description="Shown once. The server keeps only its hash.")
    membership: Membership = Field(description="Their place in the contest.")


class WhoAmIRequest(Input):
    pass


class WhoAmIResponse(Answer):
    user: User = Field(description="As it is now.")
    memberships: list[Membership] = Field(
        default=[], description="One for each contest that they are in."
    )
    invitations: list[Membership] = Field(
        default=[], description="Places that they have been offered, and have not answered."
    )


class RotateTokenRequest(Input):
    name: str = Field(default="", description="Empty for your own.")


class RotateTokenResponse(Answer):
    token: str = Field(default="", description="The API token. It is shown only this once.")


class AddUserRequest(Input):
    name: str = Field(default="", description="Of the new account.")
    admin: bool = Field(default=False, description="Make an administrator of the server.")
    contest: str = Field(default="", description="Its slug. Empty is `main`, or your only contest.")
    display_name: str = Field(
        default="",
        description="Only staff, the user and their team see it.",
        max_length=120,
        pattern="^[^\\x00-\\x1f]*$",
    )
    email: str = Field(
        default="",
        description="Only staff and the user see it.",
        max_length=254,
        pattern="^([^\\s@\\x00-\\x1f]+@[^\\s@\\x00-\\x1f]+)?$",
    )
    student_id: str = Field(
        default="",
        description="Only staff and the user see it.",
        max_length=120,
        pattern="^[^\\x00-\\x1f]*$",
    )
    role: Role | None = Field(default=None, description="By default a participant.")
    team: str = Field(default="", description="Made if it is new. By default a team of one.")


class AddUserResponse(Answer):
    user: User = Field(description="As it is after the call.")
    token: str = Field(default="", description="The API token. It is shown only this once.")
    membership: Membership = Field(description="Their place in the contest.")


class ListUsersRequest(Input):
    page_size: int = Field(
        default=0, description="0 is 50, and the most is 500.", ge=0, le=2147483647
    )
    page_token: str = Field(default="", description="From the page before. Empty for the first.")


class ListUsersResponse(Answer):
    users: list[User] = Field(default=[], description="Newest first.")
    next_page_token: str = Field(default="", description="Empty on the last page.")


class DisableUserRequest(Input):
    name: str = Field(default="", description="The account's name.")
    undo: bool = Field(default=False, description="Reverse an earlier call.")


class DisableUserResponse(Answer):
    user: User = Field(description="As it is after the call.")


class CreateInviteRequest(Input):
    uses: int = Field(
        default=0, description="How many accounts the code can open.", ge=0, le=100000
    )
    contest: str = Field(default="", description="Its slug. Empty is `main`, or your only contest.")
    role: Role | None = Field(default=None, description="By default it makes participants.")
    team: str = Field(
        default="", description="The team that they join. By default each gets a team of one."
    )
    expires: str = Field(
        default="", description="A time, or a span such as 7d or 12h. By default never."
    )
    sender_zone: str = Field(
        default="",
        description="For a time without a zone, if the contest has none either. By default the server's.",
    )


class CreateInviteResponse(Answer):
    invite_code: str = Field(default="", description="The secret that an invite consists of.")
    invite: Invite = Field(description="Its limits, without the code.")
    site: str = Field(
        default="",
        description="Where the server listens. Its host may be 0.0.0.0. The join link is this, /join/ and the code.",
    )


class SubmitBotRequest(Input):
    filename: str = Field(
        default="", description="In the first message: a name that ends in .py, .zip or .tar.gz."
    )
    name: str = Field(
        default="",
        description="In the first message, optional: overrides the name in bot.toml or of the .py file.",
    )
    chunk: bytes = Field(default=b"", description="The next piece of the file, under 4 MiB.")
    contest: str = Field(default="", description="In the first message.")
    team: str = Field(
        default="", description="In the first message, for staff: submit on this team's behalf."
    )
    keep_retired: bool = Field(
        default=False, description="In the first message: if the bot is retired, it stays so."
    )
    no_wait: bool = Field(
        default=False,
        description="In the first message: answer at once, without the report. WatchVersion then follows it.",
    )
    bank: float | None = Field(
        default=None,
        description="In the first message, for staff: qualify it with this bank, for a tournament that has it.",
    )
    increment: float | None = Field(default=None, description="Likewise.")
    move_seconds: float | None = Field(default=None, description="Likewise.")


class SubmitBotResponse(Answer):
    version: Version = Field(
        description="The same files under the same name give the same version again."
    )


class WatchVersionRequest(Input):
    bot: str = Field(default="", description="NAME or TEAM/NAME.")
    number: int = Field(default=0, description="0 is the newest.", ge=0, le=2147483647)
    contest: str = Field(default="", description="Its slug. Empty is `main`, or your only contest.")


class WatchVersionResponse(Answer):
    version: Version = Field(description="As it is now.")


class ListVersionsRequest(Input):
    bot: str = Field(default="", description="Empty for all bots.")
    owner: str = Field(default="", description="A team. Empty for all.")
    page_size: int = Field(
        default=0, description="0 is 50, and the most is 500.", ge=0, le=2147483647
    )
    page_token: str = Field(default="", description="From the page before. Empty for the first.")
    contest: str = Field(default="", description="Its slug. Empty is `main`, or your only contest.")


class ListVersionsResponse(Answer):
    versions: list[Version] = Field(default=[], description="Newest first.")
    next_page_token: str = Field(default="", description="Empty on the last page.")


class ActivateVersionRequest(Input):
    bot: str = Field(default="", description="NAME or TEAM/NAME.")
    number: int = Field(
        default=0,
        description="0 is the newest, or for a retired bot the entry that it had.",
        ge=0,
        le=2147483647,
    )
    contest: str = Field(default="", description="Its slug. Empty is `main`, or your only contest.")


class ActivateVersionResponse(Answer):
    version: Version = Field(description="As it is after the call.")


class RetireVersionRequest(Input):
    bot: str = Field(default="", description="NAME or TEAM/NAME.")
    contest: str = Field(default="", description="Its slug. Empty is `main`, or your only contest.")


class RetireVersionResponse(Answer):
    version: Version = Field(description="As it is after the call.")


class DownloadVersionRequest(Input):
    bot: str = Field(default="", description="NAME or TEAM/NAME.")
    number: int = Field(default=0, description="0 for the newest.", ge=0, le=2147483647)
    contest: str = Field(default="", description="Its slug. Empty is `main`, or your only contest.")


class DownloadVersionResponse(Answer):
    chunk: bytes = Field(default=b"", description="The next piece of a .tar.gz.")


class ListLogsRequest(Input):
    bot: str = Field(default="", description="NAME or TEAM/NAME.")
    match_id: int = Field(default=0, description="0 for all matches.", ge=0, le=2147483647)
    faults_only: bool = Field(default=False, description="Only matches that it forfeited.")
    page_size: int = Field(
        default=0, description="0 is 50, and the most is 500.", ge=0, le=2147483647
    )
    page_token: str = Field(default="", description="From the page before. Empty for the first.")
    contest: str = Field(default="", description="Its slug. Empty is `main`, or your only contest.")


class ListLogsResponse(Answer):
    logs: list[Log] = Field(default=[], description="Newest first.")
    next_page_token: str = Field(default="", description="Empty on the last page.")


class DisqualifyBotRequest(Input):
    bot: str = Field(default="", description="NAME or TEAM/NAME.")
    undo: bool = Field(default=False, description="Reverse an earlier call.")
    contest: str = Field(default="", description="Its slug. Empty is `main`, or your only contest.")


class DisqualifyBotResponse(Answer):
    bot: str = Field(default="", description="NAME or TEAM/NAME.")
    disqualified: bool = Field(
        default=False, description="Its games are struck out of all standings."
    )
    retired: bool = Field(
        default=False,
        description="It is reinstated without its entry, since its team has no room for another bot.",
    )


class DisqualifyTeamRequest(Input):
    contest: str = Field(default="", description="Its slug. Empty is `main`, or your only contest.")
    team: str = Field(default="", description="The team's name.")
    undo: bool = Field(
        default=False,
        description="Reverse an earlier call. A bot that was disqualified by itself stays so.",
    )


class DisqualifyTeamResponse(Answer):
    team: Team = Field(description="As it is after the call.")


class CreateTournamentRequest(Input):
    plan: Plan = Field(default=Plan(), description="What to play.")
    dry_run: bool = Field(default=False, description="Only work out the estimate.")
    contest: str = Field(default="", description="Its slug. Empty is `main`, or your only contest.")
    trial_bots: int = Field(
        default=0,
        description="In a dry run: plan for this many bots of usual speed, in place of stored ones.",
        ge=0,
        le=2147483647,
    )
    workers: int = Field(
        default=0,
        description="Reckon with this many workers, such as those that are about to start. 0 is those now running.",
        ge=0,
        le=2147483647,
    )


class CreateTournamentResponse(Answer):
    tournament: Tournament | None = Field(default=None, description="Absent in a dry run.")
    estimate: Estimate = Field(description="Its size, and roughly how long it will take.")
    warnings: list[str] = Field(
        default=[],
        description="What whoever starts it should know, such as that a team may still submit.",
    )


class GetTournamentRequest(Input):
    tournament_id: int = Field(
        default=0, description="As ListTournaments gives it.", ge=0, le=2147483647
    )


class GetTournamentResponse(Answer):
    tournament: Tournament = Field(description="As it is now.")


class ListTournamentsRequest(Input):
    page_size: int = Field(
        default=0, description="0 is 50, and the most is 500.", ge=0, le=2147483647
    )
    page_token: str = Field(default="", description="From the page before. Empty for the first.")
    contest: str = Field(default="", description="Its slug. Empty is `main`, or your only contest.")


class ListTournamentsResponse(Answer):
    tournaments: list[Tournament] = Field(default=[], description="Newest first.")
    next_page_token: str = Field(default="", description="Empty on the last page.")


class WatchTournamentRequest(Input):
    tournament_id: int = Field(
        default=0, description="As ListTournaments gives it.", ge=0, le=2147483647
    )


class WatchTournamentResponse(Answer):
    tournament: Tournament = Field(description="As it is now.")


class CancelTournamentRequest(Input):
    tournament_id: int = Field(
        default=0, description="As ListTournaments gives it.", ge=0, le=2147483647
    )


class CancelTournamentResponse(Answer):
    tournament: Tournament = Field(description="As it is after the call.")


class ResumeTournamentRequest(Input):
    tournament_id: int = Field(
        default=0, description="As ListTournaments gives it.", ge=0, le=2147483647
    )


class ResumeTournamentResponse(Answer):
    tournament: Tournament = Field(description="As it is after the call.")


class ListMatchesRequest(Input):
    tournament_id: int = Field(
        default=0, description="Each filter that is set narrows the list.", ge=0, le=2147483647
    )
    bot: str = Field(default="", description="NAME or TEAM/NAME.")
    opponent: str = Field(default="", description="A second bot that must be at the table.")
    page_size: int = Field(
        default=0, description="0 is 50, and the most is 500.", ge=0, le=2147483647
    )
    page_token: str = Field(default="", description="From the page before. Empty for the first.")
    contest: str = Field(default="", description="Its slug. Empty is `main`, or your only contest.")
    board_id: int = Field(default=0, description="As ListBoards gives it.", ge=0, le=2147483647)


class ListMatchesResponse(Answer):
    matches: list[Match] = Field(default=[], description="Newest first.")
    next_page_token: str = Field(default="", description="Empty on the last page.")


class GetMatchRequest(Input):
    match_id: int = Field(default=0, description="As ListMatches gives it.", ge=0, le=2147483647)


class GetMatchResponse(Answer):
    match: Match = Field(description="As it is now.")


class CreateChallengeRequest(Input):
    bot: str = Field(
        default="", description="Your own: NAME, or NAME@VERSION for another than its entry."
    )
    rival: str = Field(
        default="", description="NAME or TEAM/NAME. Its entry fills every other seat."
    )
    games: int = Field(
        default=0,
        description="0 is 1,000, and the most is 4,000. Long games may lower it.",
        ge=0,
        le=2147483647,
    )
    contest: str = Field(default="", description="Its slug. Empty is `main`, or your only contest.")
    until_settled: bool = Field(
        default=False,
        description="Play that many again until it is clear who is better, within 20,000 games and a minute.",
    )


class CreateChallengeResponse(Answer):
    match: Match = Field(description="Not played yet. GetMatch tells when it is.")


class GetReplayRequest(Input):
    match_id: int = Field(default=0, description="As ListMatches gives it.", ge=0, le=2147483647)


class GetReplayResponse(Answer):
    replay: bytes = Field(
        default=b"",
        description="A replay file. It carries the notes and faults of your own bots only.",
    )


class GetLeaderboardRequest(Input):
    board_id: int = Field(
        default=0,
        description="With neither id set, you get the contest's own board.",
        ge=0,
        le=2147483647,
    )
    tournament_id: int = Field(
        default=0, description="The standings of one tournament instead.", ge=0, le=2147483647
    )
    contest: str = Field(default="", description="Its slug. Empty is `main`, or your only contest.")
    search: str = Field(
        default="",
        description="Only the rows with this in the name of their bot or their team, in any letter case.",
        max_length=200,
    )
    page_size: int = Field(default=0, description="0 is all rows.", ge=0, le=2147483647)
    page_token: str = Field(default="", description="From the page before. Empty for the first.")
    division: str = Field(
        default="",
        description="Only the rows of this division's teams. Their ranks stay those of the whole board.",
    )


class GetLeaderboardResponse(Answer):
    leaderboard: Leaderboard = Field(description="As last computed.")


class ListBoardsRequest(Input):
    contest: str = Field(default="", description="Its slug. Empty is `main`, or your only contest.")


class ListBoardsResponse(Answer):
    boards: list[Board] = Field(default=[], description="One for each set of terms.")


class GetStatusRequest(Input):
    contest: str = Field(default="", description="Its slug. Empty is `main`, or your only contest.")


class GetStatusResponse(Answer):
    status: Status = Field(description="As it is now.")


class GetSpeedRequest(Input):
    contest: str = Field(default="", description="Its slug. Empty is `main`, or your only contest.")


class GetSpeedResponse(Answer):
    speed: float = Field(
        default=0,
        description="Of the slowest worker just now, in passes a second over a fixed piece of Python. 0 if none runs.",
    )


class RetryParkedRequest(Input):
    match_id: int = Field(
        default=0, description="0 for all parked matches and submissions.", ge=0, le=2147483647
    )
    contest: str = Field(default="", description="Its slug. Empty is `main`, or your only contest.")


class RetryParkedResponse(Answer):
    retried: int = Field(default=0, description="How many jobs were queued again.")


class RebuildRatingsRequest(Input):
    pass


class RebuildRatingsResponse(Answer):
    tables: int = Field(default=0, description="How many standings were computed.")


class PruneReplaysRequest(Input):
    older_than_days: int = Field(
        default=0, description="Counted from when the match finished.", ge=0, le=2147483647
    )
    code: bool = Field(
        default=False,
        description="Also delete the code of versions that a later one has replaced, unless they were in a tournament or graded.",
    )


class PruneReplaysResponse(Answer):
    pruned: int = Field(default=0, description="How many replays were deleted.")
    versions: int = Field(default=0, description="How many versions lost their code.")


class EditUserRequest(Input):
    name: str = Field(default="", description="Empty for yourself.")
    display_name: str | None = Field(
        default=None,
        description="How the person is shown.",
        max_length=120,
        pattern="^[^\\x00-\\x1f]*$",
    )
    email: str | None = Field(
        default=None,
        description="Only staff and the user see it.",
        max_length=254,
        pattern="^([^\\s@\\x00-\\x1f]+@[^\\s@\\x00-\\x1f]+)?$",
    )
    student_id: str | None = Field(
        default=None,
        description="Only staff and the user see it.",
        max_length=120,
        pattern="^[^\\x00-\\x1f]*$",
    )


class EditUserResponse(Answer):
    user: User = Field(description="As it is after the call.")


class GetUserRequest(Input):
    name: str = Field(
        default="",
        description="The account's name, or what your contest has on record of the person.",
    )


class GetUserResponse(Answer):
    user: User = Field(description="The account.")
    names_on_record: list[str] = Field(default=[], description="What their contests call them.")


class EraseUserRequest(Input):
    name: str = Field(default="", description="The account's name.")


class EraseUserResponse(Answer):
    user: User = Field(description="As it is now.")


class CreateContestRequest(Input):
    contest: str = Field(default="", description="The new slug: 1 to 40 of a-z, 0-9, '-' and '_'.")
    settings: ContestSettings = Field(
        default=ContestSettings(), description="Only the fields that are set take effect."
    )
    sender_zone: str = Field(
        default="",
        description="For a time without a zone, if the contest has none either. By default the server's.",
    )
    like: str = Field(
        default="",
        description="The slug of the last season. Its settings, staff and schedule are taken over, but not its times.",
    )


class CreateContestResponse(Answer):
    contest: Contest = Field(description="As it is after the call.")


class EditContestRequest(Input):
    contest: str = Field(default="", description="Its slug. Empty is `main`, or your only contest.")
    settings: ContestSettings = Field(
        default=ContestSettings(), description="Only the fields that are set take effect."
    )
    sender_zone: str = Field(
        default="",
        description="For a time without a zone, if the contest has none either. By default the server's.",
    )
    revision: int = Field(
        default=0,
        description="If set, the edit is refused unless this is still the contest's revision.",
        ge=0,
        le=2147483647,
    )
    dry_run: bool = Field(default=False, description="Only say what would happen.")


class EditContestResponse(Answer):
    contest: Contest = Field(description="As it is after the call.")


class GetContestRequest(Input):
    contest: str = Field(default="", description="Its slug. Empty is `main`, or your only contest.")


class GetContestResponse(Answer):
    contest: Contest = Field(description="As it is now.")


class ListContestsRequest(Input):
    page_size: int = Field(
        default=0, description="0 is 50, and the most is 500.", ge=0, le=2147483647
    )
    page_token: str = Field(default="", description="From the page before. Empty for the first.")


class ListContestsResponse(Answer):
    contests: list[Contest] = Field(default=[], description="Newest first.")
    next_page_token: str = Field(default="", description="Empty on the last page.")


class ArchiveContestRequest(Input):
    contest: str = Field(default="", description="Its slug. Empty is `main`, or your only contest.")
    undo: bool = Field(default=False, description="Reverse an earlier call.")
    dry_run: bool = Field(default=False, description="Only say what would happen.")


class ArchiveContestResponse(Answer):
    contest: Contest = Field(description="As it is after the call.")


class ListChangesRequest(Input):
    contest: str = Field(default="", description="Its slug. Empty is `main`, or your only contest.")
    page_size: int = Field(
        default=0, description="0 is 50, and the most is 500.", ge=0, le=2147483647
    )
    page_token: str = Field(default="", description="From the page before. Empty for the first.")


class ListChangesResponse(Answer):
    changes: list[Change] = Field(default=[], description="Newest first.")
    next_page_token: str = Field(default="", description="Empty on the last page.")


class JoinRequest(Input):
    invite_code: str = Field(default="", description="The secret that an invite consists of.")
    dry_run: bool = Field(default=False, description="Only say what would happen.")


class JoinResponse(Answer):
    membership: Membership = Field(description="Their place in the contest.")


class ListInvitesRequest(Input):
    contest: str = Field(default="", description="Its slug. Empty is `main`, or your only contest.")
    page_size: int = Field(
        default=0, description="0 is 50, and the most is 500.", ge=0, le=2147483647
    )
    page_token: str = Field(default="", description="From the page before. Empty for the first.")


class ListInvitesResponse(Answer):
    invites: list[Invite] = Field(default=[], description="Newest first.")
    next_page_token: str = Field(default="", description="Empty on the last page.")


class AddInviteCodeRequest(Input):
    invite_id: int = Field(default=0, description="As ListInvites gives it.", ge=0, le=2147483647)


class AddInviteCodeResponse(Answer):
    invite_code: str = Field(default="", description="It shares the invite's uses and its end.")
    site: str = Field(default="", description="As in CreateInviteResponse.")


class RevokeInviteRequest(Input):
    contest: str = Field(default="", description="Its slug. Empty is `main`, or your only contest.")
    invite_id: int = Field(default=0, description="As ListInvites gives it.", ge=0, le=2147483647)


class RevokeInviteResponse(Answer):
    invite: Invite = Field(description="As it is after the call.")


class ListMembersRequest(Input):
    contest: str = Field(default="", description="Its slug. Empty is `main`, or your only contest.")
    page_size: int = Field(
        default=0, description="0 is 50, and the most is 500.", ge=0, le=2147483647
    )
    page_token: str = Field(default="", description="From the page before. Empty for the first.")


class ListMembersResponse(Answer):
    members: list[Member] = Field(default=[], description="Newest first.")
    next_page_token: str = Field(default="", description="Empty on the last page.")


class SetMemberRequest(Input):
    contest: str = Field(default="", description="Its slug. Empty is `main`, or your only contest.")
    user: str = Field(default="", description="The account's name.")
    role: Role | None = Field(
        default=None, description="Unspecified leaves it; a new member is then a participant."
    )
    team: str = Field(
        default="",
        description="Made if it is new; empty leaves it. The last member to leave a team takes its bots along.",
    )
    display_name: str | None = Field(
        default=None,
        description="Their name in this contest's records.",
        max_length=120,
        pattern="^[^\\x00-\\x1f]*$",
    )
    email: str | None = Field(
        default=None,
        description="Their address in this contest's records.",
        max_length=254,
        pattern="^([^\\s@\\x00-\\x1f]+@[^\\s@\\x00-\\x1f]+)?$",
    )
    student_id: str | None = Field(
        default=None,
        description="Their number in this contest's records.",
        max_length=120,
        pattern="^[^\\x00-\\x1f]*$",
    )
    dry_run: bool = Field(default=False, description="Only say what would happen.")


class SetMemberResponse(Answer):
    member: Member = Field(description="As it is after the call.")


class RemoveMemberRequest(Input):
    contest: str = Field(default="", description="Its slug. Empty is `main`, or your only contest.")
    user: str = Field(default="", description="The account's name.")
    dry_run: bool = Field(default=False, description="Only say what would happen.")


class RemoveMemberResponse(Answer):
    member: Member = Field(description="As they were.")


class ListTeamsRequest(Input):
    contest: str = Field(default="", description="Its slug. Empty is `main`, or your only contest.")
    page_size: int = Field(
        default=0, description="0 is 50, and the most is 500.", ge=0, le=2147483647
    )
    page_token: str = Field(default="", description="From the page before. Empty for the first.")


class ListTeamsResponse(Answer):
    teams: list[Team] = Field(default=[], description="Newest first.")
    next_page_token: str = Field(default="", description="Empty on the last page.")


class RenameTeamRequest(Input):
    contest: str = Field(default="", description="Its slug. Empty is `main`, or your only contest.")
    team: str = Field(default="", description="Empty for your own.")
    name: str = Field(default="", description="Its name from now on.")


class RenameTeamResponse(Answer):
    team: Team = Field(description="As it is after the call.")


class ExtendDeadlineRequest(Input):
    contest: str = Field(default="", description="Its slug. Empty is `main`, or your only contest.")
    team: str = Field(default="", description="The team's name.")
    deadline: str = Field(default="", description="Empty withdraws the extension.")
    sender_zone: str = Field(
        default="",
        description="For a time without a zone, if the contest has none either. By default the server's.",
    )


class ExtendDeadlineResponse(Answer):
    team: Team = Field(description="As it is after the call.")


class MoveBotRequest(Input):
    contest: str = Field(default="", description="Its slug. Empty is `main`, or your only contest.")
    bot: str = Field(default="", description="NAME or TEAM/NAME.")
    team: str = Field(default="", description="The team that gets it.")
    name: str = Field(default="", description="Optional: its name from now on.")


class MoveBotResponse(Answer):
    version: Version = Field(description="Its newest.")


class ImportRosterRequest(Input):
    contest: str = Field(default="", description="Its slug. Empty is `main`, or your only contest.")
    content: bytes = Field(default=b"", description="At most 2 MiB.")
    columns: dict[str, Text] = Field(
        default={},
        description="The heading to read a field from, or empty for none. By default they are recognised.",
    )
    dry_run: bool = Field(default=False, description="Say what would happen, and store nothing.")
    encoding: str = Field(
        default="", description="Such as cp1250 or mac-roman. By default it is guessed."
    )


class ImportRosterResponse(Answer):
    headings: list[str] = Field(default=[], description="All that the file has.")
    columns: dict[str, str] = Field(
        default={}, description="The heading that each field was read from."
    )
    questions: list[Question] = Field(
        default=[], description="While there are any, nothing is written. Answer them in `columns`."
    )
    members: list[RosterLine] = Field(default=[], description="What became of each row.")
    skipped: list[str] = Field(default=[], description="Lines that are no students.")
    absent: list[Member] = Field(
        default=[], description="Participants who are enrolled but not in the file."
    )
    encoding: str = Field(
        default="", description="That the file was read in. Empty for a workbook."
    )


class CreateLinksRequest(Input):
    contest: str = Field(default="", description="Its slug. Empty is `main`, or your only contest.")
    user: str = Field(
        default="", description="By default, every participant who has no password yet."
    )
    mail: bool = Field(default=False, description="Also send each link to the address on record.")


class CreateLinksResponse(Answer):
    links: list[SignInLink] = Field(default=[], description="One for each person.")
    site: str = Field(default="", description="Where the server listens. Its host may be 0.0.0.0.")


class CollectHandInsRequest(Input):
    contest: str = Field(default="", description="In the first message.")
    dry_run: bool = Field(default=False, description="In the first message.")
    chunk: bytes = Field(default=b"", description="The next piece of the zip, under 4 MiB.")


class CollectHandInsResponse(Answer):
    handins: list[HandIn] = Field(default=[], description="What became of each.")


class StartGradingRequest(Input):
    contest: str = Field(default="", description="Its slug. Empty is `main`, or your only contest.")
    again: bool = Field(default=False, description="Play every entry anew, on fresh deals.")
    preview: bool = Field(
        default=False, description="Leave the standing sheet as it is, until ReplaceSheet."
    )


class StartGradingResponse(Answer):
    tournament: Tournament = Field(description="In which the grading games are played.")
    warnings: list[str] = Field(
        default=[], description="What the staff should know before they rely on the marks."
    )


class GetGradesRequest(Input):
    contest: str = Field(default="", description="Its slug. Empty is `main`, or your only contest.")
    draft: bool = Field(
        default=False,
        description="In place of the sheet that stands, the one that would replace it now.",
    )


class GetGradesResponse(Answer):
    grades: Grades = Field(description="The sheet.")


class GetProgressRequest(Input):
    contest: str = Field(default="", description="Its slug. Empty is `main`, or your only contest.")


class GetProgressResponse(Answer):
    goals: list[Goal] = Field(default=[], description="One for each bot of the grading plan.")


class FindSimilarRequest(Input):
    contest: str = Field(default="", description="Its slug. Empty is `main`, or your only contest.")


class FindSimilarResponse(Answer):
    pairs: list[SimilarPair] = Field(
        default=[], description="Only those that are flagged, the likeliest first."
    )
    waiting: int = Field(
        default=0, description="Bots that workers have yet to try. Until then there are no pairs."
    )
    notes: list[str] = Field(default=[], description="What could not be compared.")


class AnswerInvitationRequest(Input):
    contest: str = Field(default="", description="Its slug.")
    decline: bool = Field(default=False, description="Say no.")


class AnswerInvitationResponse(Answer):
    membership: Membership = Field(description="The place that was offered.")


class ListHandInsRequest(Input):
    contest: str = Field(default="", description="Its slug. Empty is `main`, or your only contest.")
    page_size: int = Field(
        default=0, description="0 is 50, and the most is 500.", ge=0, le=2147483647
    )
    page_token: str = Field(default="", description="From the page before. Empty for the first.")
    left_out: bool = Field(
        default=False, description="Only those that wait for the staff's decision."
    )


class ListHandInsResponse(Answer):
    handins: list[HandIn] = Field(default=[], description="Newest first.")
    next_page_token: str = Field(default="", description="Empty on the last page.")


class AssignHandInRequest(Input):
    handin_id: int = Field(default=0, description="As ListHandIns gives it.", ge=0, le=2147483647)
    team: str = Field(default="", description="By default the one that it was matched to.")


class AssignHandInResponse(Answer):
    handin: HandIn = Field(description="As it is after the call.")


class TakeBackHandInRequest(Input):
    handin_id: int = Field(default=0, description="As ListHandIns gives it.", ge=0, le=2147483647)


class TakeBackHandInResponse(Answer):
    handin: HandIn = Field(description="It is now left out, and can be assigned again.")
    team: str = Field(default="", description="The team that had it.")
    entry: str = Field(
        default="",
        description="That team's entry of the bot now, as NAME@NUMBER. Empty if it has none.",
    )


class DiscardHandInRequest(Input):
    handin_id: int = Field(default=0, description="As ListHandIns gives it.", ge=0, le=2147483647)
    undo: bool = Field(default=False, description="Reverse an earlier call.")


class DiscardHandInResponse(Answer):
    handin: HandIn = Field(description="As it is after the call.")


class SetStarterRequest(Input):
    contest: str = Field(default="", description="Its slug. Empty is `main`, or your only contest.")
    filename: str = Field(default="", description="A name that ends in .py, .zip or .tar.gz.")
    content: bytes = Field(default=b"", description="At most 3 MiB. Empty takes the kit away.")


class SetStarterResponse(Answer):
    pass


class GetStarterRequest(Input):
    contest: str = Field(default="", description="Its slug. Empty is `main`, or your only contest.")


class GetStarterResponse(Answer):
    content: bytes = Field(default=b"", description="A .tar.gz.")


class ReplaceSheetRequest(Input):
    contest: str = Field(default="", description="Its slug. Empty is `main`, or your only contest.")
    digest: str = Field(
        default="",
        description="If set, it is refused unless the new sheet is the draft that had this digest.",
    )


class ReplaceSheetResponse(Answer):
    grades: Grades = Field(description="The sheet that now stands.")


class SetMarkRequest(Input):
    contest: str = Field(default="", description="Its slug. Empty is `main`, or your only contest.")
    user: str = Field(default="", description="The account's name.")
    points: float | None = Field(
        default=None,
        description="Left out, it withdraws the mark that was set.",
        ge=0.0,
        le=1000000.0,
    )
    why: str = Field(default="", description="For the sheet. A mark needs one.", max_length=500)
    force: bool = Field(
        default=False, description="Allow a mark above the most that the plan gives."
    )


class SetMarkResponse(Answer):
    user: str = Field(default="", description="The account's name.")
    points: float | None = Field(default=None, description="Absent once it is withdrawn.")
    why: str = Field(default="", description="As the sheet gives it.")


class GetStoryRequest(Input):
    match_id: int = Field(default=0, description="As ListMatches gives it.", ge=0, le=2147483647)
    round: int = Field(
        default=0, description="Counted from 1 through the match.", ge=0, le=2147483647
    )


class GetStoryResponse(Answer):
    story: Story = Field(description="Of that round.")


class GetRemarksRequest(Input):
    match_id: int = Field(default=0, description="As ListMatches gives it.", ge=0, le=2147483647)
    round: int = Field(
        default=0, description="Counted from 1 through the match.", ge=0, le=2147483647
    )


class GetRemarksResponse(Answer):
    remarks: list[Remark] = Field(default=[], description="One for each move that was a choice.")


class GetReviewRequest(Input):
    bot: str = Field(default="", description="NAME or TEAM/NAME.")
    number: int = Field(default=0, description="0 is the newest.", ge=0, le=2147483647)
    contest: str = Field(default="", description="Its slug. Empty is `main`, or your only contest.")


class GetReviewResponse(Answer):
    review: Review | None = Field(
        default=None, description="Absent if the version has not qualified."
    )


class AnnounceRequest(Input):
    contest: str = Field(default="", description="Its slug. Empty is `main`, or your only contest.")
    text: str = Field(default="", description="Plain text, on one line.", max_length=500)


class AnnounceResponse(Answer):
    announcement: Announcement = Field(description="As pages show it.")


class WithdrawAnnouncementRequest(Input):
    announcement_id: int = Field(
        default=0, description="As GetContest gives it.", ge=0, le=2147483647
    )


class WithdrawAnnouncementResponse(Answer):
    announcement: Announcement = Field(description="As it was.")


class RevealTournamentRequest(Input):
    tournament_id: int = Field(
        default=0, description="As ListTournaments gives it.", ge=0, le=2147483647
    )
    dry_run: bool = Field(default=False, description="Only say what would happen.")


class RevealTournamentResponse(Answer):
    tournament: Tournament = Field(description="As it is after the call.")


class SetResultRequest(Input):
    tournament_id: int = Field(
        default=0, description="As ListTournaments gives it.", ge=0, le=2147483647
    )
    undo: bool = Field(default=False, description="Reverse an earlier call.")
    dry_run: bool = Field(default=False, description="Only say what would happen.")


class SetResultResponse(Answer):
    tournament: Tournament = Field(description="As it is after the call.")


class GetResultRequest(Input):
    contest: str = Field(default="", description="Its slug. Empty is `main`, or your only contest.")


class GetResultResponse(Answer):
    result: Result | None = Field(
        default=None,
        description="Absent until a tournament has been marked as the result, and is no longer sealed.",
    )


class SetCreditRequest(Input):
    contest: str = Field(default="", description="Its slug. Empty is `main`, or your only contest.")
    name: str = Field(
        default="",
        description="What to be called. Empty takes it back.",
        max_length=120,
        pattern="^[^\\x00-\\x1f]*$",
    )


class SetCreditResponse(Answer):
    member: Member = Field(description="The caller, as they are after the call.")


class PublishVersionRequest(Input):
    contest: str = Field(default="", description="Its slug. Empty is `main`, or your only contest.")
    bot: str = Field(default="", description="NAME or TEAM/NAME.")
    number: int = Field(
        default=0,
        description="0 is the one that played in the contest's result, or else the entry.",
        ge=0,
        le=2147483647,
    )
    undo: bool = Field(
        default=False,
        description="Withdraw it, or with no number all of the bot's. Staff may do this too.",
    )


class PublishVersionResponse(Answer):
    version: Version = Field(description="As it is after the call.")


class EnterGuestRequest(Input):
    contest: str = Field(default="", description="Its slug. Empty is `main`, or your only contest.")
    source: str = Field(
        default="", description="The slug of the contest in which it was published."
    )
    bot: str = Field(default="", description="NAME or TEAM/NAME, as it is called there.")
    number: int = Field(
        default=0, description="0 is its newest published version.", ge=0, le=2147483647
    )
    name: str = Field(default="", description="Optional: its name here.")


class EnterGuestResponse(Answer):
    version: Version = Field(description="Not tested yet. WatchVersion follows it.")


class DownloadEntriesRequest(Input):
    contest: str = Field(default="", description="Its slug. Empty is `main`, or your only contest.")


class DownloadEntriesResponse(Answer):
    chunk: bytes = Field(default=b"", description="The next piece of the zip.")


class OpenDraftRequest(Input):
    contest: str = Field(default="", description="Its slug. Empty is `main`, or your only contest.")


class OpenDraftResponse(Answer):
    draft: Draft = Field(description="As it is now.")


class SyncDraftRequest(Input):
    draft_id: int = Field(default=0, description="As OpenDraft gives it.", ge=0, le=2147483647)
    seen: int = Field(default=0, description="How many of its edits you have.", ge=0, le=2147483647)
    edits: list[Edit] = Field(default=[], description="Yours, in order. At most 500, and 1.3 MB.")


class SyncDraftResponse(Answer):
    edits: list[Edit] = Field(
        default=[],
        description="The next ones after those that you had seen, with yours if they were taken.",
    )
    is_too_old: bool = Field(
        default=False,
        description="The edits that you have missed are no longer kept, so open the draft again.",
    )


class SubmitDraftRequest(Input):
    contest: str = Field(default="", description="Its slug. Empty is `main`, or your only contest.")
    text: Verbatim = Field(default="", description="The whole script.")
    name: str = Field(
        default="",
        description="Of the bot. A name that the team does not have yet renames the draft's bot.",
    )


class SubmitDraftResponse(Answer):
    version: Version = Field(description="Not tested yet. WatchVersion follows it.")


class StartRunRequest(Input):
    contest: str = Field(default="", description="Its slug. Empty is `main`, or your only contest.")
    text: Verbatim = Field(default="", description="The whole script.")
    name: str = Field(default="", description="Of the bot.")
    rival: str = Field(default="", description="One of the draft's rivals.")


class StartRunResponse(Answer):
    run: Run = Field(description="Not played yet. GetRun tells when it is.")


class GetRunRequest(Input):
    run_id: int = Field(default=0, description="As StartRun gives it.", ge=0, le=2147483647)


class GetRunResponse(Answer):
    run: Run = Field(description="As it is now.")


class GetRunStoryRequest(Input):
    run_id: int = Field(default=0, description="As StartRun gives it.", ge=0, le=2147483647)
    round: int = Field(
        default=0, description="Counted from 1 through the run.", ge=0, le=2147483647
    )


class GetRunStoryResponse(Answer):
    story: Story = Field(description="Of that round.")


class GetCueRequest(Input):
    tournament_id: int = Field(
        default=0, description="As ListTournaments gives it.", ge=0, le=2147483647
    )


class GetCueResponse(Answer):
    cue: Cue = Field(description="As it is now.")


class GetSceneRequest(Input):
    tournament_id: int = Field(
        default=0, description="As ListTournaments gives it.", ge=0, le=2147483647
    )
    scene: int = Field(
        default=0, description="Counted from 0. One past the end is the last.", ge=0, le=2147483647
    )


class GetSceneResponse(Answer):
    scene: Scene = Field(description="The title, until the tournament has finished.")


class ShowSceneRequest(Input):
    tournament_id: int = Field(
        default=0, description="As ListTournaments gives it.", ge=0, le=2147483647
    )
    scene: int = Field(
        default=0, description="Counted from 0. One past the end is the last.", ge=0, le=2147483647
    )


class ShowSceneResponse(Answer):
    cue: Cue = Field(description="As it is after the call.")


class CollectTokenRequest(Input):
    secret: str = Field(
        default="", description="Make up 32 to 200 random characters.", max_length=200
    )


class CollectTokenResponse(Answer):
    token: str = Field(
        default="",
        description="It replaces the account's earlier one. Empty until they have agreed.",
    )
    site: str = Field(default="", description="Where the server listens. Its host may be 0.0.0.0.")
    path: str = Field(
        default="", description="The page on which they agree, to put after the site's address."
    )
    code: str = Field(default="", description="What that page shows, for them to compare.")


class SignUpRequest(Input):
    contest: str = Field(default="", description="Its slug. Empty is `main`, or your only contest.")


class SignUpResponse(Answer):
    waits: bool = Field(default=False, description="The staff have yet to approve them.")
    membership: Membership | None = Field(default=None, description="Absent while they wait.")


class ListApplicantsRequest(Input):
    contest: str = Field(default="", description="Its slug. Empty is `main`, or your only contest.")


class ListApplicantsResponse(Answer):
    applicants: list[User] = Field(
        default=[], description="Each with the address that they have confirmed."
    )


class ApproveApplicantsRequest(Input):
    contest: str = Field(default="", description="Its slug. Empty is `main`, or your only contest.")
    users: list[str] = Field(default=[], description="The accounts' names.")
    decline: bool = Field(default=False, description="Say no. They cannot apply again.")


class ApproveApplicantsResponse(Answer):
    users: list[str] = Field(default=[], description="Those who have been answered.")


class BanUsersRequest(Input):
    names: list[str] = Field(
        default=[],
        description="The accounts' names, at most 500. If one cannot be banned, none is.",
    )
    undo: bool = Field(default=False, description="Reverse an earlier call.")
    dry_run: bool = Field(default=False, description="Only say what would happen.")


class BanUsersResponse(Answer):
    effects: list[str] = Field(default=[], description="What it changes, in sentences.")


class VoidMatchesRequest(Input):
    contest: str = Field(default="", description="Its slug. Empty is `main`, or your only contest.")
    match_ids: list[int] = Field(
        default=[], description="Each filter that is set narrows the choice, and one is needed."
    )
    tournament_id: int = Field(
        default=0, description="As ListTournaments gives it.", ge=0, le=2147483647
    )
    since: str = Field(
        default="",
        description="Matches that finished at this time or later. A date is the start of that day.",
    )
    until: str = Field(
        default="",
        description="Matches that finished at this time or earlier. A date is the end of that day.",
    )
    worker: str = Field(
        default="",
        description="A worker, or the host of several.",
        max_length=300,
        pattern="^[^\\x00-\\x1f]*$",
    )
    why: str = Field(
        default="",
        description="Everyone who sees the matches reads it. Voiding needs one.",
        max_length=200,
        pattern="^[^\\x00-\\x1f]*$",
    )
    undo: bool = Field(default=False, description="Count voided matches again.")
    dry_run: bool = Field(default=False, description="Only say what would happen.")
    sender_zone: str = Field(
        default="",
        description="For a time without a zone, if the contest has none either. By default the server's.",
    )


class VoidMatchesResponse(Answer):
    matches: int = Field(default=0, description="How many it voids, or counts again.")
    effects: list[str] = Field(default=[], description="What it changes, in sentences.")


class SetNoticesRequest(Input):
    contest: str = Field(default="", description="Its slug. Empty is `main`, or your only contest.")
    addresses: list[str] = Field(
        default=[],
        description="At most 10, as Apprise writes them. They replace the earlier ones, and are never shown again.",
    )


class SetNoticesResponse(Answer):
    services: list[str] = Field(default=[], description="The kind of each, such as Discord.")


class CarryOnRequest(Input):
    contest: str = Field(default="", description="The slug of the season that you are in.")


class CarryOnResponse(Answer):
    membership: Membership = Field(description="Your place in the next one.")


class SetDivisionRequest(Input):
    contest: str = Field(default="", description="Its slug. Empty is `main`, or your only contest.")
    team: str = Field(default="", description="Empty for your own.")
    division: str = Field(
        default="",
        description="One of the contest's. Empty is none, and lets the team choose again.",
    )


class SetDivisionResponse(Answer):
    team: Team = Field(description="As it is after the call.")


class OpenSittingRequest(Input):
    contest: str = Field(default="", description="Its slug. Empty is `main`, or your only contest.")
    bot: str = Field(default="", description="Whose entry is played. If it is empty, `text` is.")
    text: Verbatim = Field(default="", description="For participants: the whole script of a draft.")
    name: str = Field(default="", description="Of the bot that the draft would become.")
    guest: str = Field(
        default="",
        description="If you have no token: a secret of your choosing, of 16 characters or more, that stands for you.",
        max_length=200,
    )


class OpenSittingResponse(Answer):
    sitting: Sitting = Field(description="As it is now.")


class GetSittingRequest(Input):
    sitting_id: int = Field(default=0, description="As OpenSitting gives it.", ge=0, le=2147483647)
    seen: str = Field(
        default="", description="From an earlier answer.", pattern="^([0-9]{1,6}-[0-9]{1,6})?$"
    )
    guest: str = Field(
        default="",
        description="If you have no token: a secret of your choosing, of 16 characters or more, that stands for you.",
        max_length=200,
    )


class GetSittingResponse(Answer):
    sitting: Sitting = Field(description="As it is now.")


class MakeMoveRequest(Input):
    sitting_id: int = Field(default=0, description="As OpenSitting gives it.", ge=0, le=2147483647)
    seen: str = Field(
        default="",
        description="From the answer that asked for it. A move that is sent twice is therefore made once.",
        pattern="^([0-9]{1,6}-[0-9]{1,6})?$",
    )
    guest: str = Field(
        default="",
        description="If you have no token: a secret of your choosing, of 16 characters or more, that stands for you.",
        max_length=200,
    )
    move: str = Field(
        default="", description="One of `legal`, or `resign`, which loses the game.", max_length=20
    )
    call_uno: bool = Field(
        default=False, description="Without it, a play that leaves one card can be caught."
    )


class MakeMoveResponse(Answer):
    sitting: Sitting = Field(description="As it is now.")


class GetSittingStoryRequest(Input):
    sitting_id: int = Field(default=0, description="As OpenSitting gives it.", ge=0, le=2147483647)
    round: int = Field(
        default=0, description="Counted from 1 within the game.", ge=0, le=2147483647
    )
    guest: str = Field(
        default="",
        description="If you have no token: a secret of your choosing, of 16 characters or more, that stands for you.",
        max_length=200,
    )


class GetSittingStoryResponse(Answer):
    story: Story = Field(description="Of that round.")


class GetSittingRemarksRequest(Input):
    sitting_id: int = Field(default=0, description="As OpenSitting gives it.", ge=0, le=2147483647)
    round: int = Field(
        default=0, description="Counted from 1 within the game.", ge=0, le=2147483647
    )
    guest: str = Field(
        default="",
        description="If you have no token: a secret of your choosing, of 16 characters or more, that stands for you.",
        max_length=200,
    )


class GetSittingRemarksResponse(Answer):
    remarks: list[Remark] = Field(default=[], description="One for each choice of the person's.")
