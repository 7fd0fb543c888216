import codecs
import gzip
import io
import os
import stat
import tarfile
import tempfile
import zipfile
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.config.rulesets import load_rules
from arena.errors import InputError
from arena.submission import archive
from arena.submission.intake import fingerprint, from_path, from_stream
from arena.submission.manifest import command_of
from arena.submission.requirements import wanted_wheels

CLEAN = {
    "bot.toml": b'name = "mine"\nrun = "./run.sh"\n',
    "run.sh": b"#!/bin/sh\nexec python bot.py\n",
}


def zipped(files, mode=0):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as packed:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = mode << 16
            packed.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def tarred(files, kind=tarfile.REGTYPE):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w:gz") as packed:
        for name, content in files.items():
            entry = tarfile.TarInfo(name)
            entry.type, entry.size, entry.linkname = kind, len(content), "elsewhere"
            packed.addfile(entry, io.BytesIO(content))
    return data.getvalue()


def listing(folder):
    return sorted(str(path.relative_to(folder)) for path in archive.files_in(folder))


def test_a_zip_from_windows_or_macos_works_like_a_clean_one(tmp_path):
    messy = {
        "My Bot\\BOT.TOML": codecs.BOM_UTF8 + b'Name = "Mine"\r\nRUN = "./run.sh"\r\n',
        "My Bot\\run.sh": codecs.BOM_UTF8 + CLEAN["run.sh"].replace(b"\n", b"\r\n"),
        "My Bot\\.git\\HEAD": b"",
        "__MACOSX/My Bot/._run.sh": b"",
        ".DS_Store": b"",
    }
    manifest = from_stream("Mine.ZIP", [zipped(messy)], tmp_path / "bot", 1)
    assert (manifest.name, manifest.run, listing(tmp_path / "bot")) == (
        "mine",
        "./run.sh",
        list(CLEAN),
    )
    assert (tmp_path / "bot/run.sh").read_bytes() == CLEAN["run.sh"]
    assert os.access(tmp_path / "bot/run.sh", os.X_OK)


def test_folder_zip_and_tar_give_the_same_bot(tmp_path):
    source = tmp_path / "source"
    for name, content in (CLEAN | {"__pycache__/x.pyc": b"", ".venv/bin/x": b""}).items():
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        (source / name).write_bytes(content)
    (source / ".venv/python").symlink_to("x")
    from_path(source, tmp_path / "a", 1)
    from_stream("x.zip", [zipped(CLEAN)], tmp_path / "b", 1)
    from_stream(
        "x.tar.gz",
        [tarred({f"./top/{name}": text for name, text in CLEAN.items()})],
        tmp_path / "c",
        1,
    )
    from_stream("x.tgz", [archive.pack(tmp_path / "a")], tmp_path / "d", 1)
    assert len({fingerprint(tmp_path / name) for name in "abcd"}) == 1


@pytest.mark.parametrize(
    ("script", "run"), [("My Bot.py", "python 'My Bot.py'"), ("random.py", "python bot.py")]
)
def test_with_no_manifest_the_file_that_serves_is_the_bot(script, run, tmp_path):
    others = {"lab/helper.py": b"# serve(Not)", "lab/test_bot.py": b"serve(Mine)"}
    content = zipped({f"lab/{script}": b"serve(Mine)"} | others)
    assert from_stream("lab.zip", [content], tmp_path / "bot", 1).run == run


def test_a_single_file_is_named_after_itself_and_cannot_hide_a_module(tmp_path):
    assert from_stream("My Random (2).PY", [b"pass"], tmp_path / "bot", 1).name == "my-random"
    assert listing(tmp_path / "bot") == ["bot.py", "bot.toml"]


REFUSED = {
    "'../out' points outside": zipped(CLEAN | {"../out": b""}),
    "'a/../../out' points outside": tarred({"a/../../out": b""}),
    "points outside the bot's": zipped({"..\\out": b""}),
    "'link' is a link": zipped({"link": b"x"}, stat.S_IFLNK),
    "'soft' is a link": tarred({"soft": b""}, tarfile.SYMTYPE),
    "'hard' is a link": tarred({"hard": b""}, tarfile.LNKTYPE),
    "'disk' is a link or a device": tarred({"disk": b""}, tarfile.BLKTYPE),
    "more than 32 folders deep": zipped({"a/" * 40 + "b": b""}),
    "too long or odd": zipped({"a" * 300: b""}),
    "at most 20 files": zipped({str(n): b"" for n in range(21)}),
    "'big' takes the bot past 2 MiB": zipped({"big": bytes(3 << 20)}),
    "unpacks to more than": gzip.compress(tarfile.TarInfo("a" * (3 << 20)).tobuf()),
    "'a/b' appears twice": zipped({"a": b"", "a/b": b""}),
    "no bot.toml and no Python file": zipped({"notes.txt": b""}),
    "any of a.py, b.py could be the bot": zipped({"a.py": b"serve(A)", "b.py": b"serve(B)"}),
    "bot.toml.txt must be named bot.toml": zipped({"bot.toml.txt": b"", "bot.py": b""}),
    "runs bot.py, but the file is named Bot.py": zipped(
        {"bot.toml": b'name = "a"\nrun = "python bot.py"', "Bot.py": b""}
    ),
    "takes src/bot.py, with no backslash": zipped(
        {"bot.toml": b'name = "a"\nrun = "python src\\bot.py"', "src/bot.py": b""}
    ),
    "zip archive cannot be read": b"not an archive",
    "tar.gz archive cannot be read": tarred(CLEAN)[:-9],
    "unknown setting 'rum'; did you mean 'run'": zipped({"bot.toml": b'name = "a"\nrum = "b"'}),
    "run: it is missing": zipped({"bot.toml": b'name = "a"'}),
    "run: no closing quotation": zipped({"bot.toml": b'name = "a"\nrun = "\'"'}),
    "cannot be a bot's name": zipped({"bot.toml": b'name = "=cmd()"\nrun = "b"'}),
    "bot.toml is empty": zipped({"bot.toml": b""}),
    "not valid TOML": zipped({"bot.toml": b"name ="}),
    "nested too deeply|not valid": zipped({"bot.toml": b"a = " + b"[" * 5000}),
    "larger than 64 KiB": zipped({"bot.toml": b"#" * 70_000}),
}


@pytest.mark.parametrize("words", REFUSED)
def test_a_bad_archive_is_refused_by_name(words, tmp_path, monkeypatch):
    monkeypatch.setattr(archive, "MAX_FILES", 20)
    monkeypatch.setattr(archive, "MAX_UNPACKED_MIB", 2)
    with pytest.raises(InputError, match=words):
        from_stream("bot.zip", [REFUSED[words]], tmp_path / "bot", 1)
    assert [path.name for path in tmp_path.iterdir()] == ["bot"]


def test_an_absolute_path_is_refused(tmp_path):
    with pytest.raises(InputError, match="points outside"):
        from_stream("bot.tgz", [tarred({str(tmp_path / "canary"): b""})], tmp_path / "bot", 1)
    assert not (tmp_path / "canary").exists()


@pytest.mark.parametrize(
    ("start", "words"),
    [(b"PK", "larger than 1 MiB"), (tarred({"../out": os.urandom(99_000)}), "outside")],
    ids=["size", "path"],
)
def test_an_upload_is_refused_while_it_is_still_arriving(start, words, tmp_path):
    chunks = iter([start, *[bytes(65536)] * 200])
    with pytest.raises(InputError, match=words):
        from_stream("bot.zip", chunks, tmp_path / "bot", 1)
    assert len(list(chunks)) > 150


@given(st.sampled_from([zipped(CLEAN), tarred(CLEAN)]), st.integers(0, 9999), st.binary(max_size=4))
def test_a_damaged_archive_is_refused_or_harmless(whole, place, junk):
    place %= len(whole)
    with tempfile.TemporaryDirectory() as top, suppress(InputError):
        damaged = whole[:place] + junk + whole[place + len(junk) :]
        assert from_stream("bot.zip", [damaged], Path(top, "bot"), 1).name == "mine"


def test_a_command_line_goes_to_a_shell_only_if_it_needs_one():
    assert command_of("python 'my bot.py'") == ("python", "my bot.py")
    assert command_of("make && ./bot") == ("sh", "-c", "make && ./bot")


@pytest.mark.parametrize(
    "line", ["-e .", "--index-url x", "x @ file:///y", "./local", "evil.tar.gz", "a.zip==1"]
)
def test_requirements_take_only_names_and_versions(line, tmp_path):
    (tmp_path / "Requirements.txt").write_text("numpy\nsix >= 1, <2  # ok\n")
    assert wanted_wheels(tmp_path) == ["six>=1,<2"]
    (tmp_path / "Requirements.txt").write_text(line)
    with pytest.raises(InputError, match="not a plain name"):
        wanted_wheels(tmp_path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_rules_file_works_however_it_was_saved(encoding, tmp_path):
    path = tmp_path / "rules.toml"
    path.write_bytes(
        'Preset =\xa0"Classic"\r\nSeven-O = true\r\nstacking = "ANY"\r\n'.encode(encoding)
    )
    assert load_rules(str(path), ["Hand-Size=5"]) == load_rules(
        "classic", ["seven_o=1", "stacking=any", "hand_size=5"]
    )


@given(st.binary(max_size=60) | st.text("seven_o=true\n[]\"' ", max_size=30).map(str.encode))
def test_any_rules_file_is_read_or_refused_plainly(content):
    with tempfile.TemporaryDirectory() as top, suppress(InputError):
        Path(top, "rules.toml").write_bytes(content)
        assert load_rules(f"{top}/rules.toml").hand_size == 7


@pytest.mark.parametrize(
    ("container", "files", "name"),
    [
        ("shark.zip", ["main.py"], "shark"),
        ("turtle (2).zip", ["turtle/src/main.py"], "turtle"),
        ("Archive.zip", ["eel/bot.py"], "eel"),
        ("lab3.zip", ["eel.py"], "eel"),
        ("greedy.zip", ["bot.py"], "bot"),
        ("clone", ["bot.py"], "clone"),
    ],
)
def test_a_script_that_is_called_as_everyones_takes_the_name_of_what_it_came_in(
    container, files, name, tmp_path
):
    source = tmp_path / container
    if container.endswith(".zip"):
        source.write_bytes(zipped(dict.fromkeys(files, b"pass")))
    else:
        source.mkdir()
        (source / files[0]).write_text("pass")
    assert from_path(source, tmp_path / "staged", 1).name == name
