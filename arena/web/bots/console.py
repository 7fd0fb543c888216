"""The staff's page for every team's bots."""

from fastapi import APIRouter, Response

from arena.calls import messages, remarks
from arena.pages import bots, people
from arena.web.forms import Actions, Form, Posted
from arena.web.visit import Visiting

in_contest = APIRouter(prefix="/console")


@in_contest.get("/bots")
def bot_list(visit: Visiting) -> Response:
    everyone = sorted(visit.api.all_teams(), key=lambda team: team.name)
    return visit.console("bots", versions=bots.overview(visit.call), teams=everyone)


@in_contest.post("/bots")
def change_bots(form: Posted) -> Response:
    api = form.visit.api

    def submit(_: Form) -> Response:
        filename, chunks = form.file()
        version = api.submit_bot(chunks, filename=filename, name=form["name"], team=form["team"])
        return form.visit.go_to(form.visit.links_in(version.contest).version(version))

    def disqualify(_: Form) -> str:
        return remarks.bot_judged(api.disqualify_bot(bot=form["bot"], undo=bool(form["undo"])))

    def disqualify_team(_: Form) -> Response | str:
        team = people.find_team(form.visit.call, form["team"])
        effects = [
            f"This strikes out every bot of the team {team.title}, and it can enter no more.",
            f"In the next sheet, {' and '.join(team.members)} will have no marks for a bot.",
        ]
        return form.unless_agreed([] if form["undo"] else effects) or remarks.team_judged(
            api.disqualify_team(**form.given("team", "undo"))
        )

    def move(_: Form) -> Response | str:
        owner, _slash, name = form["bot"].partition("/")
        team, effects = people.find_team(form.visit.call, owner), []
        if team.members and team.bots == [name] and team.name != form["team"]:
            effects.append(f"This leaves {' and '.join(team.members)} with no bot.")
        asking = form.unless_agreed(effects)
        return asking or f"It is now {api.move_bot(**form.of(messages.MoveBotRequest)).full_name}."

    def guest(_: Form) -> Response:
        version = api.enter_guest(source=form["source"], bot=form["bot"], name=form["name"])
        return form.visit.go_to(form.visit.links_in(version.contest).version(version))

    actions: Actions = {
        "submit": submit,
        "disqualify": disqualify,
        "disqualify_team": disqualify_team,
        "move": move,
        "guest": guest,
    }
    return form.carry_out(actions, lambda: bot_list(form.visit))
