"""The staff's pages for a contest's settings, announcements and log."""

from functools import partial
from itertools import islice

from fastapi import APIRouter, Response

from arena.calls import remarks
from arena.errors import StaleError
from arena.service.direct import Direct
from arena.submission.kits import MAX_STARTER_MIB
from arena.web.contests import settings_form
from arena.web.forms import Actions, Form, Posted
from arena.web.visit import Visiting

router, in_contest = APIRouter(), APIRouter(prefix="/console")


@router.get("/contests/new")
def new_contest(visit: Visiting) -> Response:
    visit.call.must_administer()
    visit.contest = None
    return visit.page(
        "console/new",
        settings=settings_form.LISTED,
        values=settings_form.defaults(visit.arena.settings),
    )


@router.post("/contests/new")
def create_contest(form: Posted) -> Response:
    def create(_: Form) -> Response:
        settings = settings_form.read(form, settings_form.defaults(form.visit.arena.settings))
        made = Direct(form.visit.call.about(form["slug"])).create_contest(
            settings=settings, sender_zone=form["sender_zone"], like=form["like"]
        )
        return form.visit.go_to(
            form.visit.links_in(made.slug).page("console/people"), f"{made.title} is created."
        )

    return form.carry_out({"settings": create}, lambda: new_contest(form.visit))


@in_contest.get("/settings")
def settings(visit: Visiting) -> Response:
    return visit.console(
        "settings",
        settings=settings_form.LISTED,
        values=settings_form.values_of(visit.enter().settings),
    )


@in_contest.post("/settings")
def change_settings(form: Posted) -> Response:
    api = form.visit.api

    def edit(_: Form) -> Response | str:
        now = api.get_contest()
        shown, present = settings_form.as_shown(form), settings_form.values_of(now.settings)
        # Should it be refused, the form comes back with today's values and only their changes.
        form.fields.update(present | settings_form.edits(form, shown or present))
        changes = settings_form.read(form, present)
        if form["revision"] != str(now.revision) and changes.given():
            others = [name.replace("_", " ") for name in shown if shown[name] != present.get(name)]
            raise StaleError(
                f"somebody has changed the settings since you opened them ({', '.join(others)}), "
                "so nothing was saved. The form now has their changes and yours; save it again"
            )
        saving = partial(
            api.edit_contest,
            settings=changes,
            sender_zone=form["sender_zone"],
            revision=now.revision,
        )
        return form.after_asking(saving, lambda saved: f"{saved.title} is saved.")

    def set_starter(_: Form) -> str:
        name, chunks = form.file()
        api.set_starter(
            filename=name, content=b"".join(islice(chunks, MAX_STARTER_MIB + 1)) or b" "
        )
        return "The starter kit is saved."

    def drop_starter(_: Form) -> Response | str:
        if asking := form.unless_agreed(["Nobody can download the kit afterwards, not even you."]):
            return asking
        api.set_starter(filename="", content=b"")
        return "The starter kit is removed."

    actions: Actions = {
        "settings": edit,
        "starter": set_starter,
        "no_starter": drop_starter,
        "notices": lambda _: remarks.notices_set(
            api.set_notices(addresses=form.fields.pop("addresses", "").split())
        ),
        "archive": lambda _: form.after_asking(
            partial(api.archive_contest, undo=bool(form["undo"])), lambda now: f"It is {now.state}."
        ),
    }
    return form.carry_out(actions, lambda: settings(form.visit))


@in_contest.get("/announcements")
def announcements(visit: Visiting) -> Response:
    return visit.console("announcements")


@in_contest.post("/announcements")
def change_announcements(form: Posted) -> Response:
    api = form.visit.api

    def announce(_: Form) -> str:
        api.announce(text=form["text"])
        return "Every open page shows it within a quarter of a minute."

    def withdraw(_: Form) -> str:
        api.withdraw_announcement(**form.given("announcement_id"))
        return "It is withdrawn."

    actions: Actions = {"announce": announce, "withdraw": withdraw}
    return form.carry_out(actions, lambda: announcements(form.visit))


@in_contest.get("/log")
def log_page(visit: Visiting, page: str = "") -> Response:
    return visit.console("log", listing=visit.api.list_changes(page_size=100, page_token=page))
