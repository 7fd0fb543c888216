"""All that a release offered is still offered. Each release is pinned in tests/fixtures."""

import json
import shutil
import subprocess

import pytest

from tests.release.surface import BUF, PARTS
from tests.support.commands import ROOT

RELEASES = sorted((ROOT / "tests/fixtures").glob("release-*"))


def pinned(release, part):
    return set((release / f"{part}.txt").read_text().splitlines())


def breaks(protos, release):
    command = [BUF, "breaking", protos, "--against", release / "protos.binpb"]
    done = subprocess.run(command, capture_output=True, text=True)
    return done.returncode and done.stdout + done.stderr


@pytest.mark.parametrize(
    "part", [pytest.param(p, marks=[pytest.mark.journey] * (p == "json_keys")) for p in PARTS]
)
def test_nothing_released_is_gone_or_changed(part):
    released = set().union(*(pinned(release, part) for release in RELEASES))
    assert len(released) > 20
    assert sorted(released - set(PARTS[part]())) == []


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_the_protos_only_grow(release, tmp_path):
    assert not breaks(ROOT / "proto", release)
    changed = shutil.copytree(ROOT / "proto", tmp_path / "proto") / "arena/v1/contest.proto"
    changed.write_text(changed.read_text().replace("double sigma = 6", "double sigma = 66"))
    assert "sigma" in breaks(tmp_path / "proto", release)


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_every_command_with_json_has_its_keys_pinned(release):
    def commands(part, ending):
        return {
            fact.removesuffix(ending) for fact in pinned(release, part) if fact.endswith(ending)
        }

    assert commands("commands", " --json is a switch") == commands(
        "json_keys", " --json is an object"
    )


@pytest.mark.parametrize("name", ["export", "export-openskill-6.0", "export-openskill-6.2"])
def test_a_released_export_verifies_and_a_forged_one_does_not(name, shell):
    export = ROOT / f"tests/fixtures/format-1/{name}.zip"
    assert shell.json("verify", export)["verified"]
    shutil.unpack_archive(export, shell.folder)
    summary = shell.folder / name / "tournament.json"
    forged = json.loads(summary.read_text())
    forged["standings"][1]["mu"] += 0.001
    summary.write_text(json.dumps(forged))
    assert "row 2 of the standings, mu" in shell.json("verify", name, code=1)["problem"]
