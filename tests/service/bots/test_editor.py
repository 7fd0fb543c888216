"""Drafts and runs. tests/web/play/test_evening.py has them in a browser."""

import time
from collections import Counter

import pytest

from arena.errors import ArenaError, ConflictError, NotFoundError
from arena.service import views
from arena.service.bots import drafts, runs
from arena.service.direct import Direct
from arena.store.models import Match, Run, Version
from arena.submission.edits import replacing
from benchmarks.contest import claim_next
from tests.support.classes import zipped
from tests.support.commands import bot_source
from tests.support.contests import pretend_all, report_in, upload, work
from tests.support.evenings import Evening


def type_over(call, text):
    bench = drafts.open_draft(call)
    change = views.Edit(editor="tab", changes=replacing(bench.text, text))
    return drafts.exchange(call, bench.draft, bench.edits, [change])


def test_an_edit_is_taken_only_from_one_who_has_seen_all_the_others(arena):
    evening = Evening(arena, {})
    ann, bob, cy = (evening.join(*own) for own in [("ann", "A"), ("bob", "A"), ("cy", "C")])
    bench = drafts.open_draft(bob)
    assert (bench.name, "def decide" in bench.text) == ("a", True)
    first = type_over(ann, "one").edits
    stale = views.Edit(editor="bob", changes=replacing(bench.text, "two"))
    assert drafts.exchange(bob, bench.draft, 0, [stale]).edits == first
    assert drafts.exchange(ann, bench.draft, 0, first).edits == first  # its answer was lost
    drafts.exchange(bob, bench.draft, 1, [views.Edit(editor="bob", changes=[3, [0, "", "two"]])])
    assert [drafts.open_draft(call).text for call in (ann, cy)] == ["one\ntwo", bench.text]
    assert drafts.exchange(ann, bench.draft, 9, []).is_too_old
    with pytest.raises(ConflictError, match="another team"):
        drafts.exchange(cy, bench.draft, 0, [])


def test_a_draft_follows_an_upload_only_if_that_loses_nothing(arena):
    evening = Evening(arena)
    ann = evening.calls["ann"]
    assert drafts.open_draft(ann).text == "ann()"
    upload(ann, "second()", "b0")
    pretend_all(arena)
    assert drafts.open_draft(ann).text == "second()"
    type_over(ann, "typed()")
    upload(ann, "third()", "b0")
    pretend_all(arena)
    bench = drafts.open_draft(ann)
    assert (bench.text, bench.newer, bench.scripts[0].text) == ("typed()", "b0 v3", "third()")
    evening.staff.set_member(user="ann", team="Owls")
    assert "typed()" in [script.text for script in drafts.open_draft(ann).scripts]


def test_a_draft_outlasts_the_deadline_and_can_then_be_run_but_not_submitted(arena):
    evening = Evening(arena)
    evening.set(deadline="now")
    type_over(ann := evening.calls["ann"], "late()")
    with pytest.raises(ConflictError, match="closed"):
        drafts.submit(ann, "late()", "b0", time.time())
    assert runs.start(ann, "late()", "b0", "owls/b3").state == "pending"
    assert drafts.open_draft(ann).text == "late()"


def test_a_run_tells_the_rate_the_output_a_lost_round_or_the_line_that_failed(arena):
    evening = Evening(arena, {})
    ann, bob = evening.join("ann", "A"), evening.join("bob", "B")
    files = {"bot.py": bot_source(), "helper.py": "WORD = 'hello'"}
    Direct(ann).submit_bot([zipped(files)], filename="mine.zip")
    pretend_all(arena)

    def run(source):
        started = runs.start(ann, source, "mine", "greedy")
        work(arena)
        return runs.get(ann, started.id)

    good = run(bot_source(setup="import helper; print(helper.WORD)"))
    assert (good.outcome.output.split()[0], good.outcome.fault) == ("hello", "")
    assert good.outcome.interval[0] < good.outcome.win_rate < good.outcome.interval[1]
    assert runs.replay_of(ann, good.id).dealing.games == good.outcome.games
    with pytest.raises(NotFoundError):
        runs.get(bob, good.id)
    for source, line, saying in [
        (bot_source("return 1 / 0"), 6, "ZeroDivisionError"),
        (bot_source(setup="if True print()"), 3, "SyntaxError"),
    ]:
        failed = run(source).outcome
        assert (failed.line, saying in failed.fault, failed.games) == (line, True, 0)
    assert [(row.name, row.games) for row in evening.staff.get_leaderboard().standings] == [
        ("mine", 0)
    ]


def test_runs_are_limited_and_leave_room_for_uploads_and_matches(arena):
    evening = Evening(arena, runs_per_hour=2)
    evening.play_the_ladder()
    report_in(arena, 2)
    ann, *others = evening.calls.values()
    replaced = runs.start(ann, "pass", "mine", "owls/b3")
    for call in (ann, *others):
        runs.start(call, "pass", "mine", "owls/b3")
    assert runs.get(ann, replaced.id).state == "cancelled"
    with pytest.raises(ArenaError, match="2 runs"):
        runs.start(ann, "pass", "mine", "owls/b3")
    evening.start()
    upload(ann, "newer()")
    kinds = [claim_next(arena).kind for _ in range(4)]
    assert Counter(kinds) == {Version: 1, Run: 1, Match: 2}
