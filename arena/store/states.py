"""The words that rows hold, beside those that the API has too."""

from enum import StrEnum

from arena.calls.enums import JobState


class TeamKind(StrEnum):
    PARTICIPANTS = "participants"
    STAFF = "staff"
    HOUSE = "house"


class Purpose(StrEnum):
    """Of a match. Its place in the queue, whether it is rated and who sees it follow from this."""

    FINAL = "final"  # of a tournament that a room is waiting for
    FIRST_GAMES = "first_games"
    PLACEMENT = "placement"
    TOURNAMENT = "tournament"
    LADDER = "ladder"
    PRACTICE = "practice"  # against a bot of the grading plan
    CHALLENGE = "challenge"  # unrated, and private to the team of the bot in its first seat


PLACING = (Purpose.FIRST_GAMES, Purpose.PLACEMENT)  # the newcomer has the first seat
MAIN = "main"  # the contest that every arena has
HOUSE = "house"  # what the team of the house bots is called
LOCAL = "local"  # the user who runs commands on the arena's own machine
UNTESTED = (JobState.PENDING, JobState.RUNNING, JobState.PARKED)
CHALLENGES_PER_HOUR = 10  # for each team, unless its contest says otherwise
RUNS_PER_HOUR = 240  # likewise, for each participant
SENT = "sent"  # the lease of a job whose task is on its way to a worker
ERRANDS = "errands"  # the queue of the work that requests wait for
