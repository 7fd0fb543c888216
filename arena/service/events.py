"""All that a contest's log can say. Its rows hold these names, so none may be removed."""

from enum import Enum, unique


@unique
class Event(Enum):
    """`{person}`, the teams and the bots are kept as ids. `{place}` is a role and a team."""

    CREATED_CONTEST = "created the contest"
    SET = "set {what}"
    SET_STARTER = "set the starter kit"
    REMOVED_STARTER = "removed the starter kit"
    ARCHIVED = "archived the contest"
    UNARCHIVED = "took the contest out of the archive"
    REBUILT = "rebuilt the ratings"
    PRUNED = "pruned {replays:,} replays and their logs"
    PRUNED_CODE = "pruned the code of {versions:,} replaced versions"
    RETRIED_MATCH = "retried match {match}"
    RETRIED = "retried {jobs} parked jobs"

    ADDED = "added {person} as {place}"
    ADDED_ADMINISTRATOR = "added the administrator {person} as {place}"
    PLACED = "made {person} {place}"
    INVITED = "invited {person} as {place}"
    ACCEPTED = "accepted the invitation, as {place}"
    DECLINED = "declined the invitation"
    REMOVED = "removed {person} from the contest"
    EDITED = "changed the {what} of {person}"
    REPLACED_TOKEN = "replaced the token of {person}"
    DISABLED = "disabled the account {person}"
    ENABLED = "enabled the account {person}"
    ERASED = "erased the user {person}"
    SET_PASSWORD = "set their password"
    MADE_LINK = "made sign-in links for {person}"
    MADE_LINKS = "made sign-in links for {people} people"
    MADE_INVITE = "made invite {invite}, for {uses} as {place}"
    REVOKED_INVITE = "revoked invite {invite}"
    REGISTERED = "registered with invite {invite}, as {place}"
    JOINED = "joined with invite {invite}, as {place}"
    RENAMED_TEAM = "renamed the team {before} to {after}"
    EXTENDED = "set the extension of {team} to {until}"

    SUBMITTED = "submitted {team}/{bot} v{number}"
    ACTIVATED = "activated {team}/{bot} v{number}"
    RETIRED = "retired {team}/{bot}"
    DISQUALIFIED = "disqualified {team}/{bot}"
    REINSTATED = "reinstated {team}/{bot}"
    MOVED_BOT = "moved {team}/{bot} to {to_team}/{bot}"
    CARRIED_BOT = "moved {team}/{bot} to {to_team}/{bot}, with {person}"

    CHALLENGED = "challenged {to_team}/{rival} with {team}/{bot}"
    STARTED = "started tournament {tournament}, {name}"
    CANCELLED = "cancelled tournament {tournament}"
    RESUMED = "resumed tournament {tournament}"

    IMPORTED = "imported a roster: {added} added, {updated} updated"
    COLLECTED = "collected {handins} hand-ins"
    DISCARDED = "discarded hand-in {handin}"
    PROBED = "had {bots} bots tried for likeness"
    MADE_SHEET = "made grade sheet {sheet}, in which {changes} marks changed"
    MARKED = "set the mark of {person} to {points:g}"
    UNMARKED = "withdrew the mark that was set for {person}"

    SENTENCE = "{sentence}"  # of format 2; the row has its own wording
