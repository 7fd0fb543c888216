"""The staff's pages for members and invites."""

from functools import partial

from fastapi import APIRouter, Response

from arena.calls import messages, remarks
from arena.classroom.roster import link_rows
from arena.classroom.sheets import csv_bytes
from arena.errors import ConflictError, InputError
from arena.pages import people
from arena.web.classroom.roster_form import take_roster
from arena.web.forms import Actions, Form, Posted
from arena.web.visit import Visiting, attachment

in_contest = APIRouter(prefix="/console")


@in_contest.get("/people")
def people_page(visit: Visiting) -> Response:
    api = visit.api
    return visit.console(
        "people",
        members=sorted(
            api.all_members(),
            key=lambda m: (m.role != "participant", (m.name or m.user).casefold()),
        ),
        teams={team.name: team for team in api.all_teams()},
        applicants=api.list_applicants().applicants,
        lacking=people.teams_without_entry(visit.call),
    )


@in_contest.post("/people")
def change_people(form: Posted) -> Response:
    visit, api = form.visit, form.visit.api
    site = visit.site

    def link_for(user: str) -> Response:
        (made,) = api.create_links(user=user).links
        if made.problem:
            raise ConflictError(made.problem)
        return visit.show_once(link=f"{made.name or made.user}: {site}{made.path}")

    def add(_: Form) -> Response:
        added = api.add_user(
            name=form["user"], **form.given("role", "team", "display_name", "email", "student_id")
        )
        return link_for(added.user.name)

    def set_member(_: Form) -> Response | str:
        change = form.of(messages.SetMemberRequest)
        change.pop("dry_run", None)
        return form.after_asking(partial(api.set_member, **change), remarks.member_placed)

    def extend(_: Form) -> str:
        team = api.extend_deadline(
            team=form["team"], deadline=form["deadline"], sender_zone=form["sender_zone"]
        )
        granted = f"until {team.deadline_local}" if team.deadline else "no extension"
        return f"{team.name} has {granted}."

    def erase(_: Form) -> Response | str:
        found = api.get_user(name=form["user"] or "?")
        asking = form.unless_agreed([remarks.erasure(found)])
        return asking or f"They now go by {api.erase_user(name=found.user.name).name}."

    def lock(_: Form) -> str:
        user = api.disable_user(name=form["user"], undo=bool(form["undo"]))
        return f"{user.name} is {'disabled' if user.disabled else 'enabled'}."

    def ban(_: Form) -> Response | str:
        asked = partial(api.ban_users, names=_names(form), undo=bool(form["undo"]))
        costs = [] if form["undo"] else asked(dry_run=True).effects
        return form.unless_agreed(costs) or " ".join(asked().effects)

    def approve(_: Form) -> str:
        done = api.approve_applicants(users=_names(form), decline=bool(form["decline"]))
        return f"{'Declined' if form['decline'] else 'Approved'}: {', '.join(done.users)}."

    actions: Actions = {
        "ban": ban,
        "approve": approve,
        "mail": lambda _: remarks.links_mailed(api.create_links(mail=True)),
        "division": lambda _: remarks.division_set(
            api.set_division(team=form["team"] or "?", division=form["division"])
        ),
        "rename": lambda _: (
            f"It is now {api.rename_team(team=form['team'] or '?', name=form['name']).title}."
        ),
        "roster": take_roster,
        "links": lambda _: attachment(
            csv_bytes(link_rows(api.create_links().links, site)), "sign-in-links.csv"
        ),
        "link": lambda _: link_for(form["user"] or "?"),
        "add": add,
        "set": set_member,
        "extend": extend,
        "remove": lambda _: form.after_asking(
            partial(api.remove_member, user=form["user"]), remarks.member_removed
        ),
        "lock": lock,
        "erase": erase,
    }
    return form.carry_out(actions, lambda: people_page(visit))


def _names(form: Form) -> list[str]:
    return form["names"].replace(",", " ").split()


@in_contest.get("/invites")
def invite_list(visit: Visiting, page: str = "") -> Response:
    return visit.console(
        "invites", listing=visit.api.list_invites(page_token=page), site=visit.site
    )


@in_contest.post("/invites")
def change_invites(form: Posted) -> Response:
    api = form.visit.api

    def create(_: Form) -> Response:
        if form["uses"] == "0":  # which a call takes for the default, and a person for no limit
            raise InputError("uses: it must be at least 1")
        is_new = form["team"] and people.would_make_a_team(form.visit.call, form["team"])
        if is_new and (asking := form.unless_agreed([f"This makes a new team, {form['team']}."])):
            return asking
        made = api.create_invite(**form.of(messages.CreateInviteRequest))
        return form.visit.show_once(code=made.invite_code)

    def poster(_: Form) -> Response:
        code = api.add_invite_code(**form.given("invite_id")).invite_code
        return form.visit.go_to(f"{form.visit.root}/join/{code}/poster")

    actions: Actions = {
        "create": create,
        "poster": poster,
        "revoke": lambda _: f"Invite {api.revoke_invite(**form.given('invite_id')).id} is revoked.",
    }
    return form.carry_out(actions, lambda: invite_list(form.visit))
