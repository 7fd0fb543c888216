"""What the site and the command both say about standings, and about a change."""

from collections.abc import Sequence
from itertools import pairwise

from arena.calls import messages
from arena.calls.enums import HandInState
from arena.calls.messages import Standing

WHY_A_HIGHER_RATE_IS_LOWER = (
    "A bot can stand below one with a lower rate: it has played fewer games, so less is sure of it."
)


def has_a_higher_rate_below(rows: Sequence[Standing]) -> bool:
    """By as much as shows, and because of doubt."""
    return any(
        round(below.field_win_rate, 3) > round(above.field_win_rate, 3)
        and below.sigma > above.sigma
        for above, below in pairwise(row for row in rows if row.linked)
    )


def taken_back(done: messages.TakeBackHandInResponse) -> str:
    entry = f"Its entry is {done.entry}." if done.entry else "That bot has no entry now."
    return f"Hand-in {done.handin.id} is taken back from {done.team}. {entry}"


def discarded(handin: messages.HandIn) -> str:
    is_aside = handin.state is HandInState.DISCARDED
    return f"{handin.path} is {'discarded' if is_aside else 'back among those left out'}."


def bot_judged(done: messages.DisqualifyBotResponse) -> str:
    words = f"{done.bot} is {'disqualified' if done.disqualified else 'reinstated'}."
    return f"{words} Its team has no room for it, so it is retired." if done.retired else words


def team_judged(team: messages.Team) -> str:
    if team.disqualified:
        return f"The team {team.name} is disqualified, with all its bots."
    return f"The team {team.name} is reinstated, with {', '.join(team.bots) or 'no entry'}."


def member_placed(member: messages.Member) -> str:
    place = f"{member.role} in the team {member.team}" if member.team else member.role
    state = f"is invited as {place}, and must accept" if member.invited else f"is {place}"
    return f"{member.user} {state}."


def member_removed(member: messages.Member) -> str:
    return f"{member.user} is no longer a member. To undo that, set their role again."


def erasure(found: messages.GetUserResponse) -> str:
    known_as = " or ".join(found.names_on_record) or found.user.display_name
    who = f"{known_as} ({found.user.name})" if known_as else found.user.name
    return f"This erases {who} and their own code. It cannot be undone."


def division_set(team: messages.Team) -> str:
    return f"{team.name} is in {team.division or 'no division'}."


def links_mailed(made: messages.CreateLinksResponse) -> str:
    left_out = [f" {link.user}: {link.problem}." for link in made.links if link.problem]
    return f"Links on their way: {len(made.links) - len(left_out)}.{''.join(left_out)}"


def notices_set(done: messages.SetNoticesResponse) -> str:
    return f"Notices go to {' and '.join(done.services) or 'nowhere'}."
