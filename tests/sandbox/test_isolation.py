"""Each sandbox is made from nothing, and shows a program only what is its own."""

import shutil
from contextlib import closing

import pytest

from arena.sandbox.launch import start, wait
from arena.sandbox.spec import Policy, Program

LEAVES_TRACES = """import os, random, resource, socket, subprocess
import numpy
print(random.random(), numpy.random.random())
print(os.getpid(), sorted(os.listdir("/tmp")), resource.getrlimit(resource.RLIMIT_NOFILE))
print(hasattr(random, "memo"), "MEMO" in os.environ, open("/proc/net/tcp").read())
print(open("/proc/self/oom_score_adj").read(), os.listdir("/.arena-sandbox"))
random.memo = os.environ["MEMO"] = "seen"
open("/tmp/memo", "x"), open("/.arena-sandbox/memo", "x")
resource.prlimit(1, resource.RLIMIT_NOFILE, (77, 77))
(note := socket.socket(socket.AF_UNIX)).bind("\\0memo")
listener = socket.create_server(("127.0.0.1", 7007))
socket.create_connection(listener.getsockname()).close()
subprocess.Popen(["sleep", "20"], pass_fds=[note.fileno()], start_new_session=True)
"""


@pytest.fixture
def script(tmp_path):
    def write(source, **others):
        (folder := tmp_path / "bot").mkdir(exist_ok=True)
        for name, text in ({"bot": source} | others).items():
            (folder / f"{name}.py").write_text(text)
        return Program(("python", "bot.py"), folder)

    return write


def run(program):
    with closing(start(program, Policy())) as process:
        problem = wait(process, Policy(), 20)
    return problem, process.output.text()


def test_a_program_learns_nothing_of_the_one_before(script):
    program = script(LEAVES_TRACES)
    (problem, first), (again, second) = run(program), run(program)
    assert (problem, again) == (None, None), second
    dice, seen = zip(*(printed.split("\n", 1) for printed in (first, second)), strict=True)
    assert seen[0] == seen[1]
    assert len(set(" ".join(dice).split())) == 4


def test_a_mark_on_its_input_is_not_there_for_the_next(script):
    program = script("import os; print(os.get_blocking(0)); os.set_blocking(0, False)")
    assert run(program) == run(program) == (None, "True\n")


def test_a_program_has_its_own_files_and_packages_and_no_other_bots(script):
    run(program := script("", secret=""))
    shutil.rmtree(program.folder)
    script("import os, tiny; print(sorted(os.listdir()), *open('æ/empty')); os.system('./run')")
    for name, text in {".packages/tiny.py": "", "æ/empty": "", "run": "echo ran"}.items():
        (program.folder / name).parent.mkdir(exist_ok=True)
        (program.folder / name).write_text(text)
    (program.folder / "run").chmod(0o755)
    assert run(program) == (None, "['.packages', 'bot.py', 'run', 'æ']\nran\n")


def test_a_link_in_its_folder_leads_nowhere(script, tmp_path):
    (tmp_path / "canary").write_text("alive")
    program = script("import os; print(os.path.exists('more'))")
    (program.folder / "more").symlink_to(tmp_path / "canary")
    assert run(program) == (None, "False\n")
