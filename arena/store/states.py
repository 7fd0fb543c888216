"""The words that rows hold. Clients need them too, so this imports no database."""

from enum import StrEnum


class JobState(StrEnum):
    PENDING = "pending"
    RUNNING = "running"
    DONE = "done"
    PARKED = "parked"
    CANCELLED = "cancelled"


class TournamentState(StrEnum):
    RUNNING = "running"
    FINISHED = "finished"
    CANCELLED = "cancelled"
    STALLED = "stalled"  # never stored: it is running, with an error or only parked jobs left


class Role(StrEnum):
    PARTICIPANT = "participant"
    ASSISTANT = "assistant"
    ORGANISER = "organiser"


MAIN = "main"  # the contest that every arena has
HOUSE = "house"  # the team of the house bots, in every contest
LOCAL = "local"  # the user who runs commands on the arena's own machine
UNTESTED = (JobState.PENDING, JobState.RUNNING, JobState.PARKED)
CHALLENGES_PER_HOUR = 10  # for each team, unless its contest says otherwise
