from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.config.times import local_text, read_moment, utc_text
from arena.errors import InputError


@pytest.mark.parametrize(
    ("text", "utc", "shown"),
    [
        ("2027-03-01", "2027-03-02T04:59:59Z", "2027-03-01 23:59:59 America/New_York"),
        ("2027-03-01 europe/oslo", "2027-03-01T22:59:59Z", "2027-03-01 23:59:59 Europe/Oslo"),
        ("2027-03-01 23:59 Europe/Oslo", "2027-03-01T22:59:00Z", "2027-03-01 23:59 Europe/Oslo"),
        (" 2027-07-01  9:00 Europe/Oslo", "2027-07-01T07:00:00Z", "2027-07-01 09:00 Europe/Oslo"),
        ("2027-03-01t18:00", "2027-03-01T23:00:00Z", "2027-03-01 18:00 America/New_York"),
        ("2027-03-01T00:30+01:00", "2027-02-28T23:30:00Z", "2027-03-01 00:30 +01:00"),
        ("2027-03-01 00:30 UTC-3:30", "2027-03-01T04:00:00Z", "2027-03-01 00:30 -03:30"),
        ("2027-03-01T18:00Z", "2027-03-01T18:00:00Z", "2027-03-01 18:00 UTC"),
        (
            "2027-10-31 02:30+02:00 Europe/Oslo",
            "2027-10-31T00:30:00Z",
            "2027-10-31 02:30 Europe/Oslo",
        ),
        # The last hour of this day comes twice there, and the day ends with the second.
        ("2027-10-30 Asia/Beirut", "2027-10-30T21:59:59Z", "2027-10-30 23:59:59 Asia/Beirut"),
    ],
)
def test_a_time_is_shown_in_the_zone_it_was_given_in(text, utc, shown):
    moment = read_moment(text, "America/New_York")
    assert (utc_text(moment.seconds), local_text(*moment)) == (utc, shown)


def test_a_bare_date_for_an_opening_is_the_start_of_the_day():
    assert local_text(*read_moment("2027-03-01", "UTC", day_ends=False)) == "2027-03-01 00:00 UTC"


@pytest.mark.parametrize(
    ("text", "saying"),
    [
        ("2027-03-28 02:30 Europe/Oslo", "does not exist in Europe/Oslo"),
        ("2027-10-31 02:30 Europe/Oslo", r"occurs twice.*02:30\+02:00 or 2027-10-31 02:30\+01:00"),
        ("2027-03-01 12:00 Oslo", "not a time zone"),
        ("2027-03-01 12:00 ../../etc/passwd", "not a time zone"),
        ("01/03/2027", "not a time like"),
        ("2027-02-30", "not a time like"),
        ("0001-01-01", "not a time like"),
    ],
)
def test_an_unclear_time_is_refused(text, saying):
    with pytest.raises(InputError, match=saying):
        read_moment(text, "UTC")


@given(
    st.datetimes(),
    st.sampled_from(["", "Z", "+23:59", " +05", " Pacific/Apia"]),
    st.text(max_size=2),
)
def test_whatever_is_accepted_can_be_shown(moment, zone, junk):
    with suppress(InputError):
        assert local_text(*read_moment(f"{moment}{zone}{junk}", "UTC"))[:2].isdecimal()
