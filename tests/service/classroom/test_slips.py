"""What a tired lecturer types is read as it was meant or refused, and can be undone."""

import re

import pytest
from sqlalchemy import select

from arena.calls.messages import ContestSettings
from arena.errors import ConflictError, DeniedError, InputError, NotFoundError
from arena.pages import bots, classroom, people, sign_ins
from arena.service import allowance
from arena.service.direct import Direct
from arena.store.models import Bot, Version
from tests.support.contests import (
    create,
    entries_of,
    member,
    new_contest,
    organiser,
    play_out,
    pretend_all,
    visitor,
)
from tests.support.terms import PLAN, days_from_now, new_term

ROSTER = (
    "Login,Name,Email,Student ID,Team\nann,Ann Ash,ann@uni.test,00101,07\nbob,Bob Beech,,102,07\n"
    "cy,Cy Cedar,,103,\neve,Eve Elm,,104,\neve2,Eve Elm,,105,\n"
)


@pytest.fixture
def term(arena):
    return new_term(arena, ROSTER, bots_per_team=1)


@pytest.fixture
def staff(term):
    return Direct(term.staff)


def entries(term, user):
    versions = Direct(term.staff).all_versions(owner=user)
    return [(version.bot, version.number) for version in versions if version.status == "active"]


def test_a_person_or_their_team_is_found_by_whatever_is_on_record(term, staff):
    term.set(deadline=days_from_now(1))
    for word in ("ann", "Ash, Ann", "ANN@uni.test", "101"):
        assert staff.set_member(user="cy", team=word, dry_run=True).team == "team-07"
        assert term.extend(word, 2).name == "team-07"
        assert staff.set_mark(user=word, points=1, why="ill").user == "ann"
        assert staff.create_links(user=word).links[0].user == "ann"
        assert staff.edit_user(name=word).name == "ann"
    assert term.move("cy", "7").team == "team-07"
    with pytest.raises(InputError, match="could be eve or eve2"):
        term.move("cy", "Eve Elm")
    for stranger in ("anne@uni.test", "20270199"):
        with pytest.raises(NotFoundError, match="on record"):
            term.move("cy", stranger)
    with pytest.raises(NotFoundError):
        Direct(term.as_("eve")).create_invite(team="ann@uni.test")
    Direct(term.as_("eve")).rename_team(team="", name="bob")
    with pytest.raises(InputError, match="say eve or team-07"):
        term.extend("bob", 3)


def test_a_move_names_its_costs_first(term, staff):
    for user, bot in (("ann", "b3"), ("cy", "b900")):
        term.upload(user, bot)
    teams = term.teams()
    assert staff.set_member(user="cy", team="bob", dry_run=True).effects == [
        "team-07 has no room for the bot b900, so that is retired."
    ]
    assert staff.set_member(user="ann", team="Owls", dry_run=True).effects == [
        "This makes a new team, Owls.",
        "Ann Ash leaves the team team-07, which keeps b3.",
    ]
    code = Direct(term.as_("eve")).create_invite(team="eve").invite_code
    assert "keeps b3" in Direct(term.as_("ann")).join(invite_code=code, dry_run=True).effects[0]
    (line,) = staff.import_roster(content=b"Login,Team\ncy,7", dry_run=True).members
    assert ("retired" in line.effects[0], term.teams()) == (True, teams)


def test_a_number_that_excel_has_shortened_is_nobodys(term, staff):
    outcomes = term.enrol('Name,Student ID\nDi Dill,2.02701E+11\nFay Fir,"2,02701E+11"')
    assert [("spreadsheet has shortened" in outcome) for outcome in outcomes] == [True, True]
    with pytest.raises(InputError, match="shortened"):
        staff.set_member(user="cy", student_id="2.02701E+11")


def test_a_mark_above_the_plans_most_must_be_forced(staff):
    with pytest.raises(InputError, match="850 is more than the 70"):
        staff.set_mark(user="ann", points=850, why="ill")
    assert staff.set_mark(user="ann", points=75, why="extra", force=True).points == 75


def test_the_causes_of_a_change_add_up_to_it(term):
    plan = PLAN | {"rank_bonus": [6, 3], "late": {"percent_per_day": 10, "days": 3}}
    term.set(grading=plan)
    term.upload("cy", "b3"), term.upload("eve", "b900")
    term.grade()
    term.set(deadline=days_from_now(-0.5))
    term.upload("cy", "b3", "again()")
    term.disqualify("eve/b900")
    term.grade()
    change = next(change for change in term.sheet().changes if change.user == "cy")
    amounts = [float(amount) for amount in re.findall(r"\(([-+][\d.]+)\)", change.why)]
    assert (change.before, change.after, amounts) == (43, 41.4, [3, -4.6])
    assert "late penalty went from 0 to 4.6" in change.why


def test_no_sheet_is_offered_that_gives_nothing_for_want_of_play(term, staff):
    term.set(grading=PLAN | {"rank_bonus": [6]})
    term.upload("cy", "b900"), term.upload("eve", "b3")
    marks = {user: mark.points for user, mark in term.grade().items()}
    term.upload("cy", "b900", "second()")
    term.grade(preview=True)
    staff.activate_version(bot="cy/b900", number=1)
    assert classroom.draft_to_accept(term.staff) is None
    with pytest.raises(ConflictError, match="not been graded"):
        staff.replace_sheet()
    term.disqualify("cy/b900")
    term.grade(again=True)
    term.disqualify("cy/b900", undo=True)
    assert classroom.draft_to_accept(term.staff) is None
    term.grade()
    assert term.points() == marks


def test_a_hand_in_shows_its_own_time_or_none_and_grading_warns_of_those_left_out(term, staff):
    attempt = "Lab_eve_attempt_2027-01-0"
    files = {f"{attempt}1-10-00-00_b900.py": "eve()", f"{attempt}1-11-00-00_report.pdf": ""}
    term.set(time_zone="UTC")
    term.collect(files | {"cy/b3.py": "cy()", "nobody/bot.py": "pass"})
    assert staff.start_grading().warnings[-1] == "1 hand-in left out will not be graded"
    marks = term.grade()
    assert (marks["eve"].points, marks["eve"].handed_in_at) == (70, "2027-01-01T10:00:00Z")
    assert (marks["cy"].handed_in_at, bool(marks["cy"].collected_at)) == ("", True)


@pytest.mark.parametrize("is_tested", [False, True])
def test_a_hand_in_is_taken_back_with_its_code(term, staff, is_tested):
    term.upload("cy", "b3")
    files = {"unknown/b900.py": "theirs()", "other/report.pdf": ""}
    _, stray = term.collect(files)
    staff.assign_handin(handin_id=stray.id, team="cy")
    if is_tested:
        pretend_all(term.arena)
        assert Direct(term.as_("cy")).open_draft().text == "theirs()"
    assert staff.take_back_handin(handin_id=stray.id).entry == "b3@1"
    assert [each.state for each in term.collect(files)] == ["left_out"] * 2
    assert (entries(term, "cy"), Direct(term.as_("cy")).open_draft().text) == (
        [("b3", 1)],
        "cy.b3()",
    )
    with pytest.raises(ConflictError, match="taken back"):
        bots.read_files(term.as_("cy"), "b3", 2)
    with pytest.raises(ConflictError, match="to no team"):
        staff.take_back_handin(handin_id=stray.id)
    staff.assign_handin(handin_id=stray.id, team="eve")
    pretend_all(term.arena)
    points = {user: mark.points for user, mark in term.grade().items()}
    assert (points["cy"], points["eve"]) == (40, 70)


def test_what_staff_decided_of_a_hand_in_outlasts_another_collection(term, staff):
    files = {"cy/b3.py": "cy()", "unknown/b3.py": "who()", "empty/report.pdf": ""}
    matched, *strays = term.collect(files)
    staff.take_back_handin(handin_id=matched.id)
    for stray in strays:
        staff.discard_handin(handin_id=stray.id)
    assert [each.state for each in term.collect(files)] == ["left_out", "discarded", "discarded"]
    assert (entries(term, "cy"), term.grade()["cy"].reason) == ([], "no bot was submitted")
    assert staff.discard_handin(handin_id=strays[1].id, undo=True).assignable


def test_a_disqualified_team_stays_out_until_it_is_reinstated(term, staff):
    term.upload("cy", "b3")
    term.disqualify("cy/b3")
    term.upload("cy", "b900")
    code = Direct(term.as_("eve")).create_invite(team="eve").invite_code
    assert staff.disqualify_team(team="Cy Cedar").disqualified
    for way_back in (
        lambda: term.upload("cy", "b901", "renamed()"),
        lambda: Direct(term.as_("cy")).join(invite_code=code),
        lambda: term.disqualify("cy/b900", undo=True),
    ):
        with pytest.raises(DeniedError, match=r"team solo-\d+ has been disqualified"):
            way_back()
    assert "disqualified" in term.collect({"cy/b902.py": "other()"})[0].problem
    assert (term.grade()["cy"].points, term.marks()["cy"].reason) == (0, "the team is disqualified")
    assert staff.disqualify_team(team="cy", undo=True).bots == ["b900"]
    assert term.disqualify("cy/b3", undo=True).retired
    assert (entries(term, "cy"), term.grade()["cy"].points) == ([("b900", 1)], 70)


@pytest.mark.parametrize(("maker", "outcome"), [("administrator", "added"), ("other", "invited")])
def test_a_second_contest_leaves_a_mailed_link_working(term, maker, outcome):
    arena = term.arena
    call = term.staff if maker == "administrator" else member(arena, "prof", "organiser", "ai")
    (link,) = Direct(call).create_links(user="ann").links
    new_contest(arena, "ml")
    found = Direct(organiser(arena, "ml")).import_roster(content=ROSTER.encode())
    assert found.members[0].outcome == outcome
    assert sign_ins.whose_link(arena, link.path.removeprefix("/link/")) == "Ann Ash"


def test_a_further_code_shares_its_invites_uses(term, staff):
    first = staff.create_invite(uses=2)
    further = staff.add_invite_code(invite_id=first.invite.id).invite_code
    for name, code in (("gus", further), ("hal", first.invite_code)):
        Direct(visitor(term.arena)).register(invite_code=code, name=name)
    with pytest.raises(DeniedError, match="used up"):
        Direct(visitor(term.arena)).register(invite_code=further, name="ivy")
    assert [invite.uses_left for invite in staff.all_invites()] == [0]
    assert people.contest_joined_by(term.as_("gus"), further) == "ai"


def test_an_address_outlasts_a_rename_and_a_move(term):
    old = term.upload("cy", "b3").full_name
    Direct(term.as_("cy")).rename_team(team="", name="Owls")
    Direct(term.as_("cy")).submit_draft(text="better()", name="Night Owl")
    term.move("cy", "eve")
    now = f"{term.members()['eve'].team}/night-owl"
    for address in (old, "owls/b3", "owls/night-owl", now):
        assert bots.get_version(visitor(term.arena, "ai"), address, 2).full_name == now


def test_an_allowance_comes_back_steadily():
    burst = [1000.0] * 20
    assert [allowance.left(20, burst, 1000 + wait) for wait in (0, 180, 7200)] == [0, 1, 20]


def test_a_setting_names_its_cost_first_and_only_if_it_has_one(term, staff):
    term.set(private=True, divisions="Open, Beginers", freeze="+1h")
    term.upload("cy", "b3"), term.upload("eve", "b900")
    staff.set_division(team="cy", division="Beginers")
    play_out(term.arena, create(term.arena, "ai"))
    term.set(freeze="now")
    before = staff.get_contest(), term.log()

    def costs(**changes):
        tried = staff.edit_contest(settings=ContestSettings(**changes), dry_run=True)
        return " ".join(tried.effects)

    assert "a board of their own" in costs(seats=3)
    assert "2001-01-01 23:59:59 UTC has passed, so uploads are then closed" in costs(
        deadline="2001-01-01 UTC"
    )
    assert "until the contest opens again" in costs(opens="+1d")
    assert "Anyone can then see" in costs(private=False)
    assert re.search(r"no division: solo-\d+ \(Beginers\)\.$", costs(divisions="Open, Beginners"))
    assert "the freeze has kept" in costs(freeze="none") == costs(freeze="+1h")
    harmless = {"title": "AI", "deadline": "now", "divisions": "beginers", "freeze": "2001-01-01"}
    assert costs(**harmless, seats=2) == ""
    assert (staff.get_contest(), term.log()) == before


def test_what_cannot_be_unseen_or_unplayed_is_named_first(term, staff):
    term.upload("cy", "b3"), term.upload("eve", "b900")
    play_out(term.arena, warm_up := create(term.arena, "ai"))
    assert staff.set_result(tournament_id=warm_up, dry_run=True).effects == []
    term.set(freeze="now")
    play_out(term.arena, final := create(term.arena, "ai", name="Final", stage=True))
    create(term.arena, "ai", name="Friendly")
    before = staff.get_contest(), staff.list_tournaments()
    assert "freeze ends" in staff.set_result(tournament_id=warm_up, dry_run=True).effects[0]
    assert staff.set_result(tournament_id=final, dry_run=True).effects == []
    assert (
        "Final, for good" in staff.reveal_tournament(tournament_id=final, dry_run=True).effects[0]
    )
    assert "Friendly is cancelled" in staff.archive_contest(dry_run=True).effects[0]
    assert (staff.get_contest(), staff.list_tournaments()) == before


def test_a_removal_does_what_it_says_and_is_undone_as_it_says(term, staff):
    term.upload("cy", "b3")
    assert staff.remove_member(user="103", dry_run=True).effects == [
        "Cy Cedar (cy) is then no member, and is left out of later grade sheets.",
        "Their team keeps b3 on the board.",
    ]
    team = term.members()["cy"].team
    term.remove("103")
    assert ("cy" in term.grade(), entries_of(term.arena, "ai")[f"{team}/b3"]) == (False, 1)
    staff.set_member(user="cy", role="participant")
    assert term.grade()["cy"].points == 40


@pytest.mark.parametrize("is_collected", [False, True])
def test_erasing_someone_spares_the_code_that_a_former_teammate_left_with_them(
    term, staff, is_collected
):
    if is_collected:
        term.collect({"cy/b900.py": "cys()"})
    else:
        term.upload("cy", "b900", "cys()")
    term.move("cy", "eve")
    term.upload("eve", "b900", "eves()")
    term.move("cy", "ann")

    def erased():
        with term.arena.db.read() as session:
            theirs = select(Version.erased).join(Bot).join(Bot.team).filter_by(kind="participants")
            return session.scalars(theirs.order_by(Version.number)).all()

    team = term.erase("eve").name
    assert erased() == [False, True]
    assert "cys()" in str(bots.read_files(term.staff, f"{team}/b900", 1))
    term.erase("cy")
    assert erased() == [True, True]
    assert "b900" not in str(term.log())


def test_a_bot_that_is_erased_with_a_second_member_keeps_its_neutral_name(term, staff):
    term.upload("cy", "b3"), term.upload("eve", "b900")
    term.move("cy", "eve")
    term.erase("cy"), term.erase("eve")
    names = [version.bot for version in staff.all_versions() if version.bot != "ref9"]
    assert len([name for name in names if re.fullmatch(r"bot-\d+", name)]) == 2
