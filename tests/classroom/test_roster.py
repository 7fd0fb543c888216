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
from arena.service.direct import Direct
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


BRIGHTSPACE = (
    "OrgDefinedId,Username,Last Name,First Name,Email,End-of-Line Indicator\n"
    "#0012,#one,Één,Student,one@uni.test,#\n#0345,#two,Två,Student,two@uni.test,#\n"
)
WITH_A_TEACHER = (
    "Name,Email,ID number,Roles\nStudent Één,one@uni.test,0012,Student\n"
    'A Lecturer,l@uni.test,,"Teacher, Manager"\nStudent Två,two@uni.test,0345,"Student, Tutor"\n'
    "A Helper,h@uni.test,,Non-editing teacher\nA Third,t@uni.test,,Student Assistant\n"
)


def moodle(header):
    return f"{header}\nStudent,Één,0012,one@uni.test\nStudent,Två,0345,two@uni.test\n".encode()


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
    "Moodle in French": moodle(
        "Prénom,Nom de famille,Numéro d\u2019identification,Adresse de courriel"
    ),
    "Moodle in older French": moodle("Prénom,Nom,Numéro d'identification,Adresse de courriel"),
    "Moodle in Spanish": moodle("Nombre,Apellido(s),Número de ID,Dirección de correo"),
    "Moodle in German": moodle("Vorname,Nachname,ID-Nummer,E-Mail-Adresse"),
    "Moodle in Norwegian": moodle("Fornavn,Etternavn,ID-nummer,E-postadresse"),
    "Brightspace": BRIGHTSPACE.encode(),
    "a teacher": WITH_A_TEACHER.encode(),
    "Blackboard": BLACKBOARD.encode("utf-16"),
    "Canvas": CANVAS_ROSTER.encode(),
    "workbook": workbook(),
}


@pytest.mark.parametrize("kind", FILES)
def test_a_roster_is_read_however_it_was_saved(kind):
    assert people(FILES[kind])[:2] == EXPECTED
    assert len(people(FILES[kind])) == (5 if kind == "Canvas" else 2)


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1250", ["Łukasz Wiśniewski", "Małgorzata Dąbrowska", "Paweł Woźniak"]),
        ("cp1250", ["Jiří Dvořák", "Eliška Černá", "Zdeněk Růžička"]),
        ("mac-roman", ["Hélène Lefèvre", "Jürgen Müller", "Bjørn Sæther"]),
        ("mac-roman", ["José Muñoz", "Zoé Côté"]),
        ("cp1252", ["José Muñoz", "María Núñez", "Raúl García", "Ángel Pérez"]),
        ("cp1252", ["Hélène Lefèvre", "Bjørn Sæther"]),
    ],
)
def test_names_survive_excels_csv_from_any_computer(encoding, names):
    lines = ["Name;Email", *(f"{name};s{n}@uni.test" for n, name in enumerate(names))]
    roster = read_roster("\r\n".join(lines).encode(encoding), {})
    assert ([student.name for student in roster.students], roster.encoding) == (names, encoding)


def test_a_wrong_guess_at_the_encoding_can_be_put_right():
    assert read_roster(b"Name\nMu\xf1oz", {}, "cp1250").students[0].name == "Muńoz"


def test_canvas_can_give_the_names_apart():
    content = b"LastName,FirstName,ID,Section\n    Points Possible,,,\nOne,Student,501,AI\n"
    (student,) = read_roster(content, {}).students
    assert (student.name, student.canvas_id, student.student_id) == ("Student One", "501", "")


@pytest.mark.parametrize(
    ("cells", "teams"),
    [
        (["Lab A, Team 3", "Team 3, Lab B", "Lab A", "No groups"], ["Team 3", "Team 3", "", ""]),
        (["Monday, 4", "Monday, 4", "Monday, 5", "Monday"], ["4", "4", "5", ""]),
        (["N/A", "none", "-", "Aucun groupe", "Keine Gruppen", "4"], ["", "", "", "", "", "4"]),
        (["Team 1, Team 2", "Team 1"], ["its team could be Team 1 or Team 2", "Team 1"]),
    ],
)
def test_a_team_is_picked_from_a_list_of_groups(cells, teams):
    rows = "".join(f'Student {n},"{cell}"\n' for n, cell in enumerate(cells))
    students = read_roster(f"Name,Groups\n{rows}".encode(), {}).students
    assert [student.problem or student.team for student in students] == teams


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
    found = Direct(organiser(arena, contest)).import_roster(
        content=text.encode(), columns={}, dry_run=dry_run
    )
    return [line.outcome or line.problem for line in found.members]


def listed(arena, contest=""):
    found = list(Direct(organiser(arena, contest)).all_members())
    return sorted((m.user, m.student_id, m.team) for m in found if m.role == "participant")


def test_importing_again_updates_and_drops_nobody(arena):
    assert (take(arena, TYPED, dry_run=True), listed(arena)) == (["added"] * 2, [])
    assert [take(arena, TYPED), take(arena, TYPED)] == [["added"] * 2, ["unchanged"] * 2]
    again = "Student ID,Name,Team\n12,Student Één,7\n99,Student Één,7\n099,Student Three,\n"
    assert take(arena, again) == ["updated", "added", "line 3 has the same student number"]
    assert listed(arena)[:2] == [("one", "0012", "team-7"), ("student-één", "99", "team-7")]
    assert listed(arena)[2][:2] == ("two", "0345")
    absent = (
        Direct(organiser(arena))
        .import_roster(content=again.encode(), columns={}, dry_run=True)
        .absent
    )
    assert [each.name for each in absent] == ["Student Två"]


def test_a_student_keeps_one_account_and_a_namesake_does_not_get_it(arena):
    new_contest(arena, "spring")
    member(arena, "two")
    take(arena, TYPED)
    take(arena, TYPED, "spring")
    assert [user for user, *_ in listed(arena, "spring")] == ["one", "two-2"]
    new_contest(arena, "autumn")
    take(arena, "Name,Email,Student ID\nStudent Other,one@else.test,77\n", "autumn")
    assert [user for user, *_ in listed(arena, "autumn")] == ["one-2"]


def test_a_returning_student_is_invited_and_a_stranger_learns_nothing_of_them(arena):
    new_contest(arena, "spring"), new_contest(arena, "elsewhere")
    lecturer = member(arena, "lecturer", "organiser")
    Direct(organiser(arena, "spring")).set_member(user="lecturer", role="organiser")
    stranger = member(arena, "stranger", "organiser", "elsewhere")
    take(arena, TYPED)

    def taken_by(call):
        found = Direct(call).import_roster(content=TYPED.encode(), columns={}, dry_run=False)
        return [(line.user, line.outcome) for line in found.members]

    assert taken_by(lecturer.about("spring")) == [("one", "invited"), ("two", "invited")]
    assert taken_by(stranger) == [("one-2", "added"), ("two-2", "added")]


def test_a_roster_may_have_exactly_as_many_people_as_the_manual_says():
    lines = ["Our class", "Login,Email", *(f"s{n},s{n}@uni.test" for n in range(5001))]
    assert len(read_roster("\n".join(lines[:-1]).encode(), {}, "").students) == 5000
    with pytest.raises(InputError, match="5,000 rows"):
        read_roster("\n".join(lines).encode(), {}, "")


@pytest.mark.parametrize("cell", [b"<c/>", b"<c></c>", b"<x:c/>"])
def test_a_small_workbook_with_millions_of_empty_cells_is_refused_unread(cell):
    with zipfile.ZipFile(io.BytesIO(xlsx_bytes([["Login"], ["ada"]]))) as book:
        parts = {name: book.read(name) for name in book.namelist()}
    sheet = "xl/worksheets/sheet1.xml"
    parts[sheet] = parts[sheet].replace(b"</row>", cell * 3_000_000 + b"</row>", 1)
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as book:
        for name, content in parts.items():
            book.writestr(name, content)
    with pytest.raises(InputError, match="too large for a roster"):
        read_roster(packed.getvalue(), {}, "")
