from contextlib import closing

import pytest

from arena.errors import InputError
from arena.service import bots, handins, rosters
from tests.support.classes import CANVAS_ROSTER, zipped
from tests.support.contests import edit, organiser, pretend_all, sqlite_arena

BOT = "serve(Mine)\n"
TWINS = (
    "Name,Student ID,Team\nStudent Twin,71,\nStudent Twin,72,\n"
    "Student Six,73,owls\nStudent Ten,74,owls\n"
)
MOODLE = "Student Één_502_assignsubmission_file_"
BLACKBOARD = "Lab_2_one@uni.test_attempt_2027-03-0"


@pytest.fixture
def call(tmp_path):
    with closing(sqlite_arena(tmp_path)) as arena:
        for roster in (CANVAS_ROSTER, TWINS):
            rosters.import_roster(organiser(arena), roster.encode(), {}, False)
        yield organiser(arena)


def collect(call, files, dry_run=False):
    return handins.collect(call, [zipped(files)], dry_run)


@pytest.mark.parametrize(
    "files",
    [
        {f"{MOODLE}/bot.py": BOT, f"{MOODLE}/helper.py": "", f"{MOODLE}/report.pdf": ""},
        {f"{MOODLE}bot.py": BOT, f"{MOODLE}helper.py": ""},
        {f"{MOODLE}/all.zip": zipped({"a/inner.zip": zipped({"bot.py": BOT, "helper.py": ""})})},
        {"eenstudent_LATE_501_9_bot-1.py": BOT, "eenstudent_501_8_helper-3.py": ""},
        {
            "wrongname_501_9_bot.py": "old",
            "wrongname_501_10_bot-1.py": BOT,
            "wrongname_501_11_helper.py": "",
        },
        {
            f"{BLACKBOARD}1-10-00-00_old.py": BOT,
            f"{BLACKBOARD}2-10-00-00.txt": "Name: Student Één",
            f"{BLACKBOARD}2-10-00-00_bot.py": BOT,
            f"{BLACKBOARD}2-10-00-00_helper.py": "",
        },
        {"all/Een, Student/bot.py": BOT, "all/Een, Student/helper.py": "", "__MACOSX/._x": ""},
        {"0012.zip": zipped({"bot.py": BOT, "helper.py": ""})},
    ],
    ids=["Moodle", "flat", "nested", "Canvas", "sent again", "Blackboard", "folder", "number"],
)
def test_a_hand_in_reaches_its_team_with_its_helper_and_nothing_else(call, files):
    (found,) = collect(call, files)
    assert (found.team, found.problem, found.version) == ("student-één", "", 1)
    stored = {file.name: file.text for file in bots.read_files(call, "student-één/bot", 1)}
    assert (set(stored), stored["bot.py"]) == ({"bot.py", "helper.py", "bot.toml"}, BOT)


def test_what_is_not_plainly_one_teams_bot_is_listed_and_left_out(call):
    files = {
        "Student Twin_1_assignsubmission_file_/bot.py": BOT,
        "Student Nobody_71_assignsubmission_file_/bot.py": BOT,
        "Student Three_3_assignsubmission_file_/essay.pdf": "",
        "Student Four_4_assignsubmission_file_/bot.zip": "damaged",
        "Student Six_5_assignsubmission_file_/bot.py": BOT,
        "Student Ten_6_assignsubmission_file_/bot.py": BOT * 2,
        "Student Twin 72/bot.py": BOT,
    }
    found = {each.path.split("_")[0]: each.problem or each.team for each in collect(call, files)}
    assert found.pop("Student Twin") == "it could be from student-twin or student-twin-2"
    assert found.pop("Student Twin 72") == "student-twin-2"
    causes = ["bot.zip", "nobody on the roster", "differs", "differs", "only essay.pdf"]
    for cause, said in zip(causes, found.values(), strict=True):
        assert cause in said


def test_a_hand_in_replaces_the_teams_bot_after_the_deadline_and_only_once(call):
    edit(call.arena, bots_per_team=1)
    collect(call, {"0012/first.py": BOT})
    pretend_all(call.arena)
    edit(call.arena, deadline="2001-01-01")
    second = {"0012/second.py": BOT}
    assert [(each.bot, each.version) for each in collect(call, second, True)] == [("bot", 0)]
    assert [collect(call, second)[0].version for _ in range(2)] == [2, 2]


def test_something_that_is_no_archive_is_refused(call):
    with pytest.raises(InputError, match="zip"):
        handins.collect(call, [b"Name,Email"], False)
