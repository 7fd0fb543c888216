"""The kits for Java and Go, in the real sandbox."""

import re

import pytest

from arena.config.settings import Settings
from arena.engine import Rules
from arena.referee.match import Conditions, Player, play_match
from arena.replay.dealing import Dealing
from arena.sandbox.spec import Policy
from arena.submission.build import build, program_in
from arena.submission.bundled import HOUSE_BOTS
from arena.submission.kits import Language, write_kit

pytestmark = pytest.mark.journey
STRATEGIES = {"java": "src/main/java/MyBot.java", "go": "main.go"}
FIRST_LINES = {"java": "    Move best =", "go": "\tbest :="}
FAILS = {
    "java": 'if (turn.hand().size() < 5) throw new AssertionError("" + turn.hand()'
    " + turn.legal());",
    "go": "if len(turn.Hand) < 5 { log.Panic(turn.Hand, turn.Legal) }",
}


def built(folder):
    outcome = build(folder, Policy(), Settings(), False)
    assert not outcome.problem, outcome.output
    return Player(folder.name, program_in(folder))


@pytest.mark.parametrize("language", STRATEGIES)
def test_a_kit_plays_the_very_games_of_greedy(language, tmp_path):
    assert "README.md" in write_kit(tmp_path / "mine", Language(language))
    kit = built(tmp_path / "mine")
    greedy, random = (Player(name, program_in(HOUSE_BOTS[name])) for name in ("greedy", "random"))
    for preset, seats, deals in (("quick", 2, 600), ("party", 3, 40), ("classic", 4, 2)):
        dealing = Dealing(Rules.preset(preset), seats, 1, deals)
        own, house = (
            play_match([bot, *[random] * (seats - 1)], dealing, Conditions())
            for bot in (kit, greedy)
        )
        assert (own.sandboxed, own.replay.moves_hash()) == (True, house.replay.moves_hash())


@pytest.mark.parametrize("language", STRATEGIES)
def test_a_kits_error_names_its_line_and_its_cards(language, shell):
    shell.run("new", "mine", "--language", language)
    file, first = shell.folder / "mine" / STRATEGIES[language], FIRST_LINES[language]
    file.write_text(file.read_text().replace(first, f"{FAILS[language]}\n{first}"))
    report = shell.json("check", "mine", code=1)
    hand, legal = re.search(r"hand (.*), legal (.*)", report["problem"]).groups()
    assert f"[{hand}][{legal}]" in report["problem"].replace(",", "").replace("] [", "][")
    assert re.search(rf"{file.name}:\d+", report["output"])


def test_each_kit_passes_its_languages_usual_tool(shell):
    for language in STRATEGIES:
        shell.run("new", language, "--language", language)
    shell.run("-c", 'cd go && go vet ./... && test -z "$(gofmt -l .)"', program="sh")
    shell.run("-rL", "/usr/share/maven-repo", "repository", program="cp")  # Debian's plugins
    offline = ("--offline", "--quiet", f"-Dmaven.repo.local={shell.folder}/repository")
    shell.run(*offline, "--file", "java", "compile", program="mvn")
    assert (shell.folder / "java/target/classes/MyBot.class").exists()
