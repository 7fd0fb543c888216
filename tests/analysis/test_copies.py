from itertools import combinations

import pytest

from arena.analysis import code, play
from arena.engine import Rules
from arena.local import load_bot
from arena.referee import probe
from arena.referee.match import Conditions
from benchmarks.students import disguised, own_bot, simple_bot
from tests.support.classes import COPY_OF_COUNTER, STARTER
from tests.support.commands import ROOT

COUNTER, GREEDY = ((ROOT / f"bots/{name}/bot.py").read_text() for name in ("counter", "greedy"))


def library_of(*sources):
    codes = [code.read_code({"bot.py": source}) for source in sources]
    return code.Library(codes, [code.read_code({"bot.py": STARTER})], [])


def alike_in_code(*sources):
    return library_of(*sources).compare(0, 1).flagged


@pytest.mark.parametrize("source", [COUNTER, GREEDY, own_bot(1)], ids=["counter", "greedy", "own"])
def test_code_is_recognised_with_other_names_order_and_comments(source):
    assert library_of(source, disguised(source)).compare(0, 1).share > 0.9
    assert alike_in_code(source, disguised(source) + own_bot(2) + own_bot(3))


def test_what_everyone_was_given_or_would_write_is_no_copy():
    assert not alike_in_code(STARTER, disguised(STARTER))
    assert not alike_in_code(simple_bot(4), simple_bot(4))
    assert not alike_in_code(COUNTER, GREEDY)
    assert not alike_in_code(*[GREEDY] * 12)


def test_a_class_that_shares_idioms_gets_a_short_list_with_every_copy_on_it():
    honest, ring = [own_bot(n) for n in range(80)], [GREEDY + own_bot(n) for n in range(80, 92)]
    library = library_of(*honest, *ring, GREEDY, disguised(honest[0]))
    assert sum(library.compare(*pair).flagged for pair in combinations(range(80), 2)) < 20
    assert all(library.compare(member, 92).flagged for member in range(80, 92))
    assert library.compare(0, 93).flagged


@pytest.mark.journey
def test_play_shows_a_copy_but_not_simple_bots_that_agree(tmp_path):
    sources = [COUNTER, COPY_OF_COUNTER, own_bot(1), disguised(own_bot(1)), own_bot(2)]
    sources += [STARTER, STARTER, simple_bot(0), simple_bot(0), simple_bot(4), simple_bot(4)]
    sources += [simple_bot(1), simple_bot(1)]
    positions, styles = play.describe(probe.positions(Rules(), 2)), []
    for number, source in enumerate(sources):
        (path := tmp_path / f"bot{number}.py").write_text(source)
        chosen = probe.choices(load_bot(path), Rules(), 2, Conditions(), number)
        styles.append(play.style_of(positions, chosen))
    field = play.Field(styles)
    pairs = [(one, other) for other in range(len(sources)) for one in range(other)]
    assert [pair for pair in pairs if field.compare(*pair).flagged] == [(0, 1), (2, 3)]
    assert (field.compare(5, 6).agreement, len(styles[0].choices) > 2000) == (1, True)
