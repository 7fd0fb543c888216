from collections import Counter
from itertools import combinations, pairwise
from random import Random

import pytest

from arena.engine import Rules
from arena.local import play_match
from arena.tournament.groups import gauntlet, round_robin
from arena.tournament.seating import fixtures, longest_match
from arena.tournament.swiss import swiss_round


def meetings(groups):
    return Counter(pair for group in groups for pair in combinations(sorted(group), 2))


def followings(matches):
    counts = Counter()
    for match in matches:
        for pair in pairwise((*match.players, match.players[0])):
            counts[pair] += match.laps
    return counts


@pytest.mark.parametrize(("bots", "seats"), [(2, 2), (30, 2), (7, 3), (9, 4), (10, 10)])
def test_every_group_meets_while_they_are_few(bots, seats):
    assert sorted(round_robin(range(bots), seats)) == list(combinations(range(bots), seats))


@pytest.mark.parametrize(("bots", "seats"), [(20, 3), (60, 4), (30, 10)])
def test_a_large_field_gets_a_balanced_design(bots, seats):
    groups = round_robin(range(bots), seats)
    met, played = meetings(groups), Counter(player for group in groups for player in group)
    assert len(met) == bots * (bots - 1) // 2
    assert max(met.values()) - min(met.values()) <= max(3, min(met.values()) // 3)
    assert max(played.values()) - min(played.values()) <= 2


@pytest.mark.parametrize("bots", [6, 40])
def test_two_bots_of_one_owner_never_share_a_table_of_three(bots):
    owners = [bot // 2 for bot in range(bots)]
    for groups in (round_robin(owners, 3), swiss_round(range(bots), owners, 3, [])):
        assert all(len({owners[player] for player in group}) == 3 for group in groups)
        assert {player for group in groups for player in group} == set(range(bots))


def test_one_owners_bots_still_play_when_that_cannot_be_avoided():
    assert round_robin("aaa", 3) == [(0, 1, 2)]
    assert round_robin("aa", 2) == [(0, 1)]


@pytest.mark.parametrize("seats", range(2, 11))
def test_everyone_sits_after_everyone_else_equally_often(seats):
    counts = followings(fixtures([tuple(range(seats))], 0, 2520, 10**6))
    assert (len(counts), len(set(counts.values()))) == (seats * (seats - 1), 1)


def test_who_follows_whom_evens_out_in_a_large_field():
    counts = followings(fixtures(round_robin(range(16), 4), 0, 1, 10**6))
    assert (len(counts), max(counts.values()) - min(counts.values()) <= 4) == (16 * 15, True)


@pytest.mark.parametrize(("seats", "laps"), [(2, 1), (2, 1001), (4, 2), (4, 1001)])
def test_all_groups_play_as_many_laps_in_bounded_pieces(seats, laps):
    groups = round_robin(range(5), seats)
    played = {group: [] for group in groups}
    for match in fixtures(groups, 7, laps, longest=100):
        assert 0 < match.laps <= 100
        played[tuple(sorted(match.players))] += range(match.first_lap, match.first_lap + match.laps)
    assert all(own == list(range(7, 7 + laps)) for own in played.values())


@pytest.mark.parametrize("seats", [2, 4, 10])
@pytest.mark.parametrize("preset", ["quick", "classic", "party"])
def test_a_match_is_a_few_minutes_even_if_every_bot_uses_its_clock(preset, seats):
    rules = Rules.preset(preset)
    played = play_match(["greedy"] * seats, 20 if preset == "classic" else 200, rules)
    decisions = sum(len(game) for game in played._replay.games) - played.rounds
    seconds = longest_match(rules, seats, 0.002) * seats * decisions / played.games * 0.002
    assert 60 < seconds < 270


@pytest.mark.parametrize("seats", [2, 4])
def test_a_gauntlet_sets_one_bot_against_the_whole_field(seats):
    groups = gauntlet(range(9), seats)
    assert {group[0] for group in groups} == {0}
    played = Counter(player for group in groups for player in group[1:])
    assert (len(played), max(played.values()) - min(played.values()) <= 1) == (8, True)


def test_swiss_goes_on_when_those_who_are_left_have_too_few_owners():
    assert swiss_round([0, 1, 2], "aabc", 3, []) == [(0, 1, 2)]


def test_swiss_pairs_neighbours_who_have_not_met_and_leaves_nobody_out():
    assert swiss_round([3, 1, 0, 2], range(4), 2, []) == [(3, 1), (0, 2)]
    assert swiss_round([3, 1, 0, 2], range(4), 2, [(1, 3)]) == [(3, 0), (1, 2)]
    assert swiss_round([2, 1, 0], range(3), 2, []) == [(2, 1), (0, 1)]


def can_be_paired(players, met):
    if len(players) < 2:
        return True
    first, *rest = players
    return any(
        can_be_paired([p for p in rest if p != rival], met)
        for rival in rest
        if (first, rival) not in met
    )


@pytest.mark.parametrize("bots", [6, 8, 10])
def test_swiss_makes_a_rematch_only_if_every_pairing_has_one(bots):
    for seed in range(40):
        rng, played = Random(seed), []
        for _ in range(bots):
            pairs = swiss_round(rng.sample(range(bots), bots), range(bots), 2, played)
            met = meetings(played)
            assert sorted(player for pair in pairs for player in pair) == [*range(bots)]
            assert met.keys().isdisjoint(meetings(pairs)) == can_be_paired([*range(bots)], met)
            played += pairs


@pytest.mark.parametrize(
    ("bots", "seats", "rounds"), [(7, 2, 4), (1000, 2, 12), (999, 2, 12), (9, 3, 4), (1000, 4, 12)]
)
def test_swiss_avoids_rematches_while_the_order_stays_the_same(bots, seats, rounds):
    played = []
    for _ in range(rounds):
        tables = swiss_round(range(bots), range(bots), seats, played)
        assert {player for table in tables for player in table} == set(range(bots))
        assert len(tables) == -(-bots // seats)
        played += tables
    assert set(meetings(played).values()) == {1}
