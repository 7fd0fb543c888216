"""A collection's limits hold for all of its hand-ins together."""

import io
import os
import zipfile
from contextlib import closing

import pytest

from arena.errors import InputError
from arena.service.direct import Direct
from arena.submission import archive
from tests.support.contests import member, organiser, sqlite_arena


def deflated(files):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as out:
        for name, content in files.items():
            out.writestr(name, content)
    return packed.getvalue()


def collected(tmp_path, files):
    with closing(sqlite_arena(tmp_path)) as arena:
        for name in sorted({path.partition("/")[0] for path in files}):
            member(arena, name)
        return Direct(organiser(arena)).collect_handins([deflated(files)], dry_run=True).handins


def test_inner_zips_share_one_limit_and_one_that_is_refused_takes_no_room(tmp_path, monkeypatch):
    monkeypatch.setattr(archive, "MAX_UNPACKED_MIB", 5)
    sizes = {"ada": 3, "bo": 3, "cy": 1}
    files = {
        f"{name}/bot.zip": deflated({"bot.py": "pass", "model": bytes(size * 2**20)})
        for name, size in sizes.items()
    }
    problems = [handin.problem for handin in collected(tmp_path, files)]
    assert problems == ["", "bot.zip: 'bot.zip/model' takes the hand-ins past 5 MiB unpacked", ""]


def test_a_class_may_hand_in_more_files_than_one_bot_may_have(tmp_path):
    files = {f"{name}/data/{n}.txt": "" for name in ("ada", "bo") for n in range(5100)}
    files |= {"ada/bot.py": "pass", "bo/bot.py": "pass"}
    assert [handin.problem for handin in collected(tmp_path, files)] == ["", ""]


def test_a_model_that_cannot_fit_is_named_before_anything_is_packed(tmp_path):
    (tmp_path / "sparse.bin").write_bytes(bytes(20 * 2**20))
    archive.refuse_if_plainly_too_large(tmp_path, 4)
    (tmp_path / "model.pt").write_bytes(os.urandom(5 * 2**20))
    with pytest.raises(
        InputError, match="about 5 MiB, and the limit is 4; its largest file is model"
    ):
        archive.refuse_if_plainly_too_large(tmp_path, 4)
