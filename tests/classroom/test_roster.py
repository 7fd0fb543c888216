import io
import unicodedata
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook, load_workbook

from arena.classroom.roster import read_roster
from arena.classroom.sheets import MAX_ROWS, csv_bytes, xlsx_bytes
from arena.errors import InputError
from arena.service import members, rosters
from arena.service.context import everything
from tests.support.classes import CANVAS_ROSTER
from tests.support.contests import member, new_contest, organiser

TYPED = "Name,E-mail,Student No.\nStudent Één,one@uni.test,0012\nStudent Två,two@uni.test,0345\n"
EXPECTED = [("Student Één", "one@uni.test", "0012"), ("Student Två", "two@uni.test", "0345")]
MOODLE = (
    '"First name","Last name","ID number",Institution,"Email address","Course total (Real)"\n'
    "Student,Één,0012,,one@uni.test,-\nStudent,Två,0345,,two@uni.test,-\n"
)
BLACKBOARD = (
    '"Last Name"\t"First Name"\t"Username"\t"Student ID"\t"Last Access"\t"Availability"\r\n'
    '"Één"\t"Student"\t"one@uni.test"\t"0012"\t""\t"Yes"\r\n'
    '"Två"\t"Student"\t"two@uni.test"\t"0345"\t""\t"Yes"\r\n'
    '"Teacher_PreviewUser"\t"A"\t"teacher_previewuser"\t""\t""\t"Yes"\r\n'
)


def workbook():
    book, file = Workbook(), io.BytesIO()
    book.active.append(["Nothing on this sheet"])
    sheet = book.create_sheet()
    for row in (["Autumn class"], [], ["Student ID", "Full name", "Email"]):
        sheet.append(row)
    for name, email, number in EXPECTED:
        sheet.append([int(number), name, email])
        sheet.cell(sheet.max_row, 1).number_format = "0000"
    book.save(file)
    return file.getvalue()


def people(content, **answers):
    return [(s.name, s.email, s.student_id) for s in read_roster(content, answers).students]


FILES = {
    "typed": TYPED.encode(),
    "BOM and CRLF": TYPED.replace("\n", "\r\n").encode("utf-8-sig"),
    "CR": TYPED.replace("\n", "\r").encode(),
    "semicolons in Windows-1252": TYPED.replace(",", "; ").encode("cp1252"),
    "Excel's hint": ("sep=;\n" + TYPED.replace(",", ";")).encode(),
    "UTF-16 with no mark": TYPED.encode("utf-16-le"),
    "a title and a total": f"Autumn class, by name\n\n{TYPED}\nTotal,,2\n".encode(),
    "a ruled line": f"{TYPED}---,---,---\n".encode(),
    "accents apart, as on a Mac": unicodedata.normalize("NFD", TYPED).encode(),
    "digits marked as text": TYPED.replace("0012", '="0012"').replace("0345", "'0345").encode(),
    "Moodle": MOODLE.encode(),
    "Blackboard": BLACKBOARD.encode("utf-16"),
    "Canvas": CANVAS_ROSTER.encode(),
    "workbook": workbook(),
}


@pytest.mark.parametrize("kind", FILES)
def test_a_roster_is_read_however_it_was_saved(kind):
    assert people(FILES[kind])[:2] == EXPECTED
    assert len(people(FILES[kind])) == (5 if kind == "Canvas" else 2)


def test_an_ambiguous_column_is_asked_about():
    content = b"Name,Email,Student email\nStudent A,home@mail.test,a@uni.test\n"
    roster = read_roster(content, {})
    assert ([(q.field, q.choices) for q in roster.questions], roster.students) == (
        [("email", ["Email", "Student email"])],
        [],
    )
    assert people(content, email="student EMAIL") == [("Student A", "a@uni.test", "")]
    assert people(content, email="") == [("Student A", "", "")]


def test_a_large_group_may_be_a_lab_section_and_no_team():
    rows = "".join(f"Student {n},Tuesday\n" for n in range(20))
    assert read_roster(f"Name,Group\n{rows}".encode(), {}).questions[0].field == "team"


def bomb():
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", bytes(50 * 2**20))
    return file.getvalue()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no header"),
        (b"Student A,a@uni.test\n", "no header"),
        (b"Name,Email\n", "no students"),
        (b"Name,Email\nA, Student,a@uni.test\n", "line 2 has more cells"),
        (b"\xd0\xcf\x11\xe0 old", "save it as .xlsx"),
        (workbook()[:900], "cannot be read as an Excel"),
        (bomb(), "too large"),
        (b"Name\n" + b"x\n" * (MAX_ROWS + 1), "5,000 rows"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_roster_is_refused_with_its_cause(content, cause):
    with pytest.raises(InputError, match=cause):
        read_roster(content, {})


@given(st.lists(st.sampled_from([*',;"\n\t\0=@é', "Name", "ID", "Email", "Group", "x", "1"])))
def test_any_text_gives_students_a_question_or_a_plain_refusal(parts):
    try:
        roster = read_roster("".join(parts).encode(), {})
    except InputError:
        return
    assert bool(roster.students) != bool(roster.questions)


def test_a_name_that_looks_like_a_formula_stays_text():
    rows = [["=1+1", "@x", "-2", "0012", 3]]
    assert csv_bytes(rows).decode("utf-8-sig") == "'=1+1,'@x,-2,0012,3\r\n"
    cells = next(load_workbook(io.BytesIO(xlsx_bytes(rows))).active.iter_rows())
    assert [(c.value, c.data_type) for c in cells[::3]] == [("=1+1", "s"), ("0012", "s")]


def take(arena, text, contest="", dry_run=False):
    found = rosters.import_roster(organiser(arena, contest), text.encode(), {}, dry_run)
    return [line.outcome or line.problem for line in found.members]


def listed(arena, contest=""):
    found = everything(members.list_members, organiser(arena, contest))
    return sorted((m.user, m.student_id, m.team) for m in found if m.role == "participant")


def test_importing_again_updates_and_drops_nobody(arena):
    assert (take(arena, TYPED, dry_run=True), listed(arena)) == (["added"] * 2, [])
    assert [take(arena, TYPED), take(arena, TYPED)] == [["added"] * 2, ["unchanged"] * 2]
    again = "Student ID,Name,Team\n12,Student Één,7\n99,Student Één,7\n099,Student Three,\n"
    assert take(arena, again) == ["updated", "added", "line 3 has the same student number"]
    assert listed(arena) == [
        ("one", "0012", "team-7"),
        ("student-één", "99", "team-7"),
        ("two", "0345", "student-två"),
    ]


def test_a_student_keeps_one_account_and_a_namesake_does_not_get_it(arena):
    new_contest(arena, "spring")
    member(arena, "two")
    take(arena, TYPED)
    take(arena, TYPED, "spring")
    assert [user for user, *_ in listed(arena, "spring")] == ["one", "two-2"]
    new_contest(arena, "autumn")
    take(arena, "Name,Email,Student ID\nStudent Other,one@else.test,77\n", "autumn")
    assert [user for user, *_ in listed(arena, "autumn")] == ["one-2"]
