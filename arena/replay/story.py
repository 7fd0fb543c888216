"""One round told move by move, for the terminal and the replay viewer."""

from typing import TypedDict

from arena.engine import Decision, Move, Round
from arena.engine.cards import cards_text
from arena.replay.file import Replay, note_key
from arena.replay.playback import fault_round, find_round, round_places, round_steps, twins
from arena.replay.wording import rules_in_words

QUESTIONS = {
    Decision.TURN: "play or draw",
    Decision.DRAWN_CARD: "play the drawn card or keep it",
    Decision.PENALTY: "answer a draw penalty",
    Decision.CATCH: "catch the missed UNO call or let it pass",
    Decision.SWAP: "choose a hand to swap with",
    Decision.JUMP_IN: "jump in or decline",
}


class Line(TypedDict):
    seat: int
    public: str
    private: str  # with the cards that only `seat` saw


class Frame(TypedDict):
    """The table before a move, and what led to it."""

    events: list[Line]
    hands: list[list[str]]
    top: str
    color: str
    direction: int
    draw_pile_size: int
    pending_draw: int
    seat: int | None
    decision: str
    question: str
    legal: list[str]
    chosen: str | None
    note: str
    fault: str


class Story(TypedDict):
    round: int
    rounds: int
    twins: list[int]
    names: list[str]
    rules: list[str]
    frames: list[Frame]


def situation(state: Round) -> str:
    """A turn in one line, as the seat to move sees it."""
    return (
        f"turn {state.turn_number}, asked to {QUESTIONS[state.decision]}: "
        f"top {Move.play(state.top, state.color)}, hand {cards_text(state.hand(state.to_move))}, "
        f"legal {' '.join(map(str, state.legal))}"
    )


def distinct_names(names: list[str]) -> list[str]:
    return [n if names.count(n) == 1 else f"{n} (seat {seat})" for seat, n in enumerate(names)]


def tell(replay: Replay, number: int) -> Story:
    places = round_places(replay)
    place = find_round(places, number)
    terms = replay.terms
    bots = [replay.bots[terms.bot_at(seat, place.leg)] for seat in range(terms.seats)]
    names = distinct_names([bot.name for bot in bots])
    frames: list[Frame] = []
    told = 0
    for step in round_steps(replay, place):
        state = step.state
        news = state._log[told:]
        told += len(news)
        bot, asked = bots[state.to_move], len(state.legal) > 1
        fault = bot.fault
        here = (place.leg, place.deal, step.at)
        failed = fault if asked and fault and (fault.leg, fault.deal, fault.step) == here else None
        lines = [
            Line(seat=e.seat, public=e.seen_by(-1).describe(names), private=e.describe(names))
            for e in news
        ]
        frames.append(
            Frame(
                events=lines,
                hands=[list(map(str, state.hand(seat))) for seat in range(terms.seats)],
                top=str(state.top),
                color=str(state.color),
                direction=state.direction,
                draw_pile_size=len(state._pile),
                pending_draw=state.pending_draw,
                seat=None if state.over else state.to_move,
                decision="" if state.over else str(state.decision),
                question="" if state.over else QUESTIONS[state.decision],
                legal=list(map(str, state.legal)),
                chosen=None if step.move is None else str(step.move),
                note=bot.notes.get(note_key(*here), "") if asked else "",
                fault=f"{failed.verdict}: {failed.message}" if failed else "",
            )
        )
    return Story(
        round=number,
        rounds=len(places),
        twins=twins(places, place),
        names=names,
        rules=rules_in_words(terms.rules),
        frames=frames,
    )


def fault_in_words(replay: Replay, bot: int, label: str, source: str | None) -> str:
    """`source` is what `arena replay` takes to show this match, if it was kept."""
    fault = replay.bots[bot].fault
    if fault is None:
        return ""
    lines = [f"{label} forfeited ({fault.verdict}): {fault.message}"]
    if number := fault_round(replay, round_places(replay), fault):
        lines.append(f"  round {number}, {fault.situation}")
        if source:
            lines.append(f"  see it again: arena replay {source} --round {number}")
    return "\n".join(lines)
