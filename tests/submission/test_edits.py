from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.errors import InputError
from arena.submission.edits import MAX_LENGTH, edited, replacing

TEXT = st.text("ab é\n🃏")


def units(text):
    return len(text.encode("utf-16-le")) // 2


@given(TEXT, TEXT, TEXT, TEXT)
def test_a_change_counts_as_a_browser_does(before, old, new, after):
    changes = [units(before), [units(old), *new.split("\n")], units(after)]
    assert edited(before + old + after, [changes]) == before + new + after
    assert edited(old, [replacing(old, new), replacing(new, after)]) == after


@given(TEXT, st.lists(st.integers(-1, 4) | st.lists(st.integers(-1, 4) | st.text(max_size=2))))
def test_any_change_leaves_text_that_can_be_stored_or_is_refused(text, changes):
    result = text
    with suppress(InputError):
        result = edited(text, [changes])
    assert b"\0" not in result.encode()


@pytest.mark.parametrize(
    ("changes", "saying"),
    [([2], "another text"), ([["x"]], "cannot be read"), ([3, [0, "x" * MAX_LENGTH]], "at most")],
)
def test_a_change_that_does_not_fit_is_refused(changes, saying):
    with pytest.raises(InputError, match=saying):
        edited("abc", [changes])
