"""Hypothesis strategies, and random play."""

from hypothesis import strategies as st

from arena.engine import Round, Rules, Scoring, Stacking, WildDrawFour

rule_sets = st.builds(
    Rules,
    scoring=st.sampled_from(Scoring),
    target=st.integers(1, 120),
    uno_penalty=st.integers(0, 6),
    hand_size=st.integers(1, 9),
    wild_draw_four=st.sampled_from(WildDrawFour),
    stacking=st.sampled_from(Stacking),
    seven_o=st.booleans(),
    jump_in=st.booleans(),
    draw_to_match=st.booleans(),
    max_turns=st.sampled_from([3, 40, 200]),
)
seat_counts = st.integers(2, 10)
seeds = st.integers(0, 2**32)


def moments(state: Round, rng):
    """Plays arbitrary legal moves, pausing before each."""
    while not state.over:
        yield state
        state.apply(rng.choice(state.legal), call_uno=rng.random() < 0.6)
