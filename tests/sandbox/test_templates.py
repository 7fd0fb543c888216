"""A Python bot's sandbox is forked from a template. It must be as fresh and as tight as any."""

import json
import os
import shutil
import signal
import sys
from contextlib import closing
from dataclasses import replace

import psutil
import pytest

from arena.sandbox import forked, templates
from arena.sandbox.confined import Confined
from arena.sandbox.forked import Forked
from arena.sandbox.launch import start, wait
from arena.sandbox.spec import Policy, Program, SandboxError

DESCRIBES_ITSELF = """import json, os, re, socket, sys
status = re.findall(r"^(?:Cap|NoNew|Seccomp:|Sig[BI]|Uid|Gid|Umask).*", open("/proc/self/status").read(), re.M)
with socket.create_server(("127.0.0.1", 0)) as own: socket.create_connection(own.getsockname())
print(json.dumps([
    status, open("/proc/self/limits").read(), open("/proc/self/oom_score_adj").read(),
    dict(os.environ), os.getcwd(), sys.argv, sys.path, __name__, __file__, hash("uno"),
    sorted(os.listdir("/proc/self/fd")), sorted(filter(str.isdigit, os.listdir("/proc"))),
    [sorted(os.listdir(folder)) for folder in ("/", "/tmp", "/.arena-sandbox")], sys.stdin.read(),
    os.statvfs("/tmp").f_blocks, socket.gethostname(),
]))
"""  # noqa: E501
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
def script(tmp_path, monkeypatch):
    monkeypatch.setattr(templates, "_by_process", {})

    def write(source, **others):
        (folder := tmp_path / "bot").mkdir(exist_ok=True)
        for name, text in ({"bot": source} | others).items():
            (folder / f"{name}.py").write_text(text)
        return Program(("python", "bot.py", "one"), folder, variables=(("OWN", "1"),))

    yield write
    for template in templates.templates()._kept.values():
        template.close()


def run(program, kind=Forked, policy=None):
    policy = policy or Policy()
    with closing(Confined(program, policy) if kind is None else start(program, policy)) as process:
        assert isinstance(process, kind or Confined)
        problem = wait(process, policy, 20)
    return problem, process.output.text()


def test_a_fork_sees_what_a_sandbox_made_from_nothing_sees(script, tmp_path):
    (tmp_path / "shown").mkdir()  # under /tmp, which a fork covers with its own
    program, policy = script(DESCRIBES_ITSELF), Policy(visible=(tmp_path / "shown",))
    assert json.loads(run(program, Forked, policy)[1]) == json.loads(run(program, None, policy)[1])


@pytest.mark.parametrize("source", ["def (", "def f(): 1 / 0\nf()", "raise SystemExit('no')", ""])
def test_it_ends_with_the_same_words(source, script):
    program = script(source)
    assert run(program) == run(program, None)
    missing = replace(program, command=("python", "absent.py"))
    assert run(missing) == run(missing, None)


def test_a_fork_learns_nothing_of_the_one_before(script):
    program = script(LEAVES_TRACES)
    (problem, first), (again, second) = run(program), run(program)
    assert (problem, again) == (None, None), second
    dice, seen = zip(*(printed.split("\n", 1) for printed in (first, second)), strict=True)
    assert seen[0] == seen[1]
    assert len(set(" ".join(dice).split())) == 4


def test_a_fork_reaches_neither_its_template_nor_its_first_process(script):
    program = script(
        "import os, signal\nfor how in signal.SIGINT, signal.SIGKILL: os.kill(1, how)\n"
        "try: open('/proc/1/mem', 'r+b')\nexcept PermissionError: print('refused')\n"
        "os.killpg(0, signal.SIGKILL)"
    )
    assert run(program) == ("it exited with code 137", "refused\n")
    assert [template.is_alive() for template in templates.templates()._kept.values()] == [True]


def test_the_template_runs_none_of_a_bots_files_and_a_bot_gets_its_own_modules(script):
    says_who = "import os; print(__name__, os.getpid())"
    program = script("import gc, json, numpy", json=says_who, numpy=says_who)
    (program.folder / ".packages").mkdir()
    (program.folder / ".packages/sitecustomize.py").write_text(says_who)
    assert run(program) == (None, "sitecustomize 2\njson 2\nnumpy 2\n")
    assert [own._process.output.text() for own in templates.templates()._kept.values()] == [""]


def test_a_fork_has_its_own_files_and_packages_and_no_other_bots(script):
    run(program := script("", secret=""))
    shutil.rmtree(program.folder)
    script("import os, tiny; print(sorted(os.listdir()), *open('æ/empty')); os.system('./run')")
    for name, text in {".packages/tiny.py": "", "æ/empty": "", "run": "echo ran"}.items():
        (program.folder / name).parent.mkdir(exist_ok=True)
        (program.folder / name).write_text(text)
    (program.folder / "run").chmod(0o755)
    assert run(program) == (None, "['.packages', 'bot.py', 'run', 'æ']\nran\n")


def test_a_large_folder_or_one_with_a_link_is_not_copied(script, tmp_path):
    (tmp_path / "canary").write_text("alive")
    program = script("import os; print(os.path.exists('more'))")
    (program.folder / "more").symlink_to(tmp_path / "canary")
    assert run(program, Confined) == (None, "False\n")
    (program.folder / "more").unlink()
    (program.folder / "more").write_bytes(bytes(5 << 20))
    assert run(program, Confined) == (None, "True\n")


def test_a_template_ended_from_outside_is_the_arenas_failure_and_is_replaced(script):
    with closing(start(script("import time; time.sleep(20)"), Policy())) as process:
        template = psutil.Process(process._template._process._process.pid).children(True)[1]
        assert sys.executable in template.cmdline()
        os.kill(template.pid, signal.SIGKILL)
        with pytest.raises(SandboxError, match="from outside"):
            wait(process, Policy(), 20)
    assert run(script("print(1)"), Confined) == run(script("print(1)"), Forked) == (None, "1\n")


def test_a_host_that_refuses_nested_sandboxes_still_plays(script, monkeypatch):
    order = forked._order
    monkeypatch.setattr(forked, "_order", lambda *own: order(*own) | {"scratch": {"/absent": 1}})
    assert [run(script("print(1)"), Confined) for _ in range(4)] == [(None, "1\n")] * 4


def test_only_so_many_templates_are_kept(script, monkeypatch):
    monkeypatch.setattr(templates, "_MOST_KEPT", 2)
    program = script("import time; time.sleep(20)")
    with closing(start(program, Policy())) as running:
        for number in range(3):
            start(program, Policy(hidden=(program.folder / str(number),))).close()
        assert (len(templates.templates()._kept), running.exit_code()) == (3, None)
