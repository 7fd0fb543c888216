"""Signing in and out, and a user's own page: their team, bots, password and token."""

from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Response
from fastapi import Form as Field

from arena.calls import messages
from arena.config.userfiles import validate
from arena.service.access import Action
from arena.service.contests import contests
from arena.service.direct import Direct
from arena.service.people import members, sign_ins, teams
from arena.web.forms import Actions, Form, Posted, or_again
from arena.web.visit import Visit, Visiting

router, in_contest = APIRouter(), APIRouter()
Text = Annotated[str, Field()]


@in_contest.get("/account")
def account(visit: Visiting, then: str = "") -> Response:
    return _account_page(visit) if visit.call.caller.id else visit.page("sign_in", then=then)


def _account_page(visit: Visit, token: str = "", invite: str = "") -> Response:
    call, api, contest = visit.call, visit.api, visit.contest
    has_team = contest and contest.team
    takes_part = Action.READ_OWN.name in contests.permissions(call, contest)
    return visit.page(
        "account",
        me=api.who_am_i(),
        team=teams.get_own(call) if has_team else None,
        versions=api.list_versions(page_size=10, owner=contest.team).versions
        if contest and has_team
        else [],
        goals=api.get_progress().goals if takes_part and contest and contest.grading.beats else [],
        password=sign_ins.password_state(call),
        record=members.own_record(call) if takes_part else None,
        once={"token": token, "invite": invite},
    )


@in_contest.post("/account")
def change_account(form: Posted) -> Response:
    visit, api = form.visit, form.visit.api

    def password(_: Form) -> str:
        old, new = (form.fields.get(name, "") for name in ("old", "password"))
        sign_ins.set_password(visit.call, old, new, visit.address)
        return "Your password is set, and you are signed out everywhere else."

    def details(_: Form) -> str:
        api.edit_user(display_name=form["display_name"], email=form["email"])
        return "Saved."

    def invite(_: Form) -> Response:
        made = api.create_invite(team=teams.get_own(visit.call).name, expires="7d")
        return _account_page(visit, invite=made.invite_code)

    def join(_: Form) -> Response:
        joined = api.join(invite_code=form["invite"])
        return visit.go_to(form.visit.links_in(joined.contest).page("account"), "You have joined.")

    def answer(_: Form) -> Response | str:
        place = api.answer_invitation(contest=form["contest"], decline=bool(form["decline"]))
        if form["decline"]:
            return "You have declined."
        return visit.go_to(form.visit.links_in(place.contest).page("account"), "You have joined.")

    actions: Actions = {
        "answer": answer,
        "password": password,
        "details": details,
        "token": lambda _: _account_page(visit, token=api.rotate_token(name="").token),
        "rename": lambda _: f"Your team is now {api.rename_team(team='', name=form['name']).name}.",
        "invite": invite,
        "join": join,
    }
    return form.carry_out(actions, lambda: _account_page(visit))


@in_contest.post("/upload")
def upload(form: Posted) -> Response:
    def submit() -> Response:
        api = Direct(replace(form.visit.call, began=form.visit.began))
        filename, chunks = form.file()
        version = api.submit_bot(chunks, filename=filename, name=form["name"])
        return form.visit.go_to(form.visit.links_in(version.contest).version(version))

    return or_again(
        form.visit, form.fields | {"do": "upload"}, submit, lambda: _account_page(form.visit)
    )


@router.post("/signin")
def sign_in(
    visit: Visiting,
    form_key: Text = "",
    name: Text = "",
    password: Text = "",
    token: Text = "",
    then: Text = "",
) -> Response:
    def act() -> Response:
        visit.check_form(form_key)
        if token:
            return visit.signed_in(sign_ins.with_token(visit.arena, token), then)
        return visit.signed_in(
            sign_ins.with_password(visit.arena, name, password, visit.address), then
        )

    typed = {"do": "token" if token else "signin", "name": name}
    return or_again(visit, typed, act, lambda: visit.page("sign_in", then=then))


@router.post("/register")
def register(
    visit: Visiting,
    form_key: Text = "",
    invite: Text = "",
    name: Text = "",
    display_name: Text = "",
    password: Text = "",
) -> Response:
    def act() -> Response:
        visit.check_form(form_key)
        request = validate(
            messages.RegisterRequest,
            {"invite_code": invite, "name": name, "display_name": display_name},
        )
        return visit.signed_in(sign_ins.register(visit.call, request, password, visit.address), "")

    typed = {"do": "register", "invite": invite, "name": name, "display_name": display_name}
    return or_again(visit, typed, act, lambda: visit.page("sign_in", then=""))


@router.get("/link/{code}")
def link(visit: Visiting, code: str) -> Response:
    def greet() -> Response:
        return visit.page("link", name=sign_ins.whose_link(visit.arena, code))

    return or_again(visit, {}, greet, lambda: _after_a_spent_link(visit))


@router.post("/link/{code}")
def use_link(visit: Visiting, code: str, form_key: Text = "") -> Response:
    def act() -> Response:
        visit.check_form(form_key)
        return visit.signed_in(sign_ins.with_link(visit.arena, code, visit.browser), "")

    return or_again(visit, {}, act, lambda: _after_a_spent_link(visit))


def _after_a_spent_link(visit: Visit) -> Response:
    """Students go back to the e-mail, and open their link again."""
    return (
        visit.go_to(f"{visit.root}/account")
        if visit.call.caller.id
        else visit.page("sign_in", then="")
    )


@router.post("/signout")
def sign_out(visit: Visiting, form_key: Text = "", everywhere: Text = "") -> Response:
    visit.check_form(form_key)
    sign_ins.sign_out(visit.call, bool(everywhere))
    return visit.signed_out()
