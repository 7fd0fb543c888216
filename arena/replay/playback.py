"""Runs recorded moves through the engine again."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import count
from operator import attrgetter
from typing import NamedTuple

from arena.engine import Game, Move, Round
from arena.engine.game import twin_of
from arena.engine.moves import MOVES
from arena.engine.refusals import refusal
from arena.errors import InputError, NotFoundError
from arena.replay.fast_forward import play_round
from arena.replay.file import END_OF_ROUND, NO_UNO_CALL, Fault, Replay
from arena.replay.results import Scorekeeper

_ROUND_MARK = bytes([END_OF_ROUND])


class BadReplayError(InputError):
    """The recorded moves do not fit the deal."""


class Step(NamedTuple):
    """A moment in a game. `game` and `state` are live: they change when the next step is taken."""

    game: Game
    state: Round
    round_in_game: int
    at: int  # place in the game's record
    move: Move | None  # about to be made; None where the round ends or the record stops
    call_uno: bool = True


class RoundPlace(NamedTuple):
    number: int  # counts from 1 through the match, with the legs of a deal side by side
    leg: int
    deal: int
    round_in_game: int
    moves: int


def steps(game: Game, record: bytes) -> Iterator[Step]:
    """Plays `record` on `game`, pausing before each move and at the end of each round."""
    at = 0
    while game.ranks is None:
        state = game.round
        if len(state.legal) == 1:
            yield Step(game, state, game.round_number, at, state.legal[0])
            state.apply(state.legal[0])
            continue
        code = record[at] if at < len(record) else None
        if code is None or state.over:
            yield Step(game, state, game.round_number, at, None)
            if code is None:
                return
            if code != END_OF_ROUND:
                raise _misfit(state, record, at)
            game.finish_round()
        else:
            move = MOVES.get(code & ~NO_UNO_CALL)
            if move is None or move not in state.legal:
                raise _misfit(state, record, at)
            yield Step(game, state, game.round_number, at, move, code < NO_UNO_CALL)
            state.apply(move, code < NO_UNO_CALL)
        at += 1
    if at < len(record):
        raise BadReplayError(f"move {at + 1} comes after the end of the game")


def finished_rounds(game: Game, record: bytes) -> Iterator[Round]:
    """Plays `record` on `game` at full speed, pausing only after each round has been scored."""
    at = 0
    while at < len(record) and game.ranks is None:
        state = game.round
        at = play_round(state, record, at)
        if at == len(record):
            return
        if not state.over or record[at] != END_OF_ROUND:
            raise _misfit(state, record, at)
        game.finish_round()
        yield state
        at += 1
    if at < len(record):
        raise BadReplayError(f"move {at + 1} comes after the end of the game")


def _misfit(state: Round, record: bytes, at: int) -> BadReplayError:
    move = MOVES.get(record[at] & ~NO_UNO_CALL)
    if state.over:
        return BadReplayError(f"move {at + 1} comes after the end of the round")
    if move is None:
        return BadReplayError(f"move {at + 1} is no move, but the round is not over")
    return BadReplayError(f"move {at + 1}: {refusal(state.view(state.to_move), move)}")


def rescore(replay: Replay) -> Scorekeeper:
    """Plays a whole match again from its deals and moves."""
    dealing = replay.dealing
    keeper = Scorekeeper(dealing)
    abandoned = dealing.seats - len(replay.forfeits) < 2
    for deal, leg, game in _dealt_games(replay):
        try:
            for ended in finished_rounds(game, replay.record(leg, deal)):
                keeper.add_round(leg, ended)
            if game.ranks:
                keeper.add_game(leg, deal, game.ranks)
            elif not abandoned:
                raise BadReplayError("the moves stop before the game is over")
        except BadReplayError as error:
            raise BadReplayError(f"game {dealing.game_number(leg, deal)}, {error}") from None
    return keeper


def _dealt_games(replay: Replay) -> Iterator[tuple[int, int, Game]]:
    dealing = replay.dealing
    last_leg = dealing.legs - 1
    for deal in range(dealing.deals):
        dealt = dealing.new_game(deal)
        for leg in range(last_leg):
            yield deal, leg, twin_of(dealt)
        yield deal, last_leg, dealt


def round_places(replay: Replay) -> list[RoundPlace]:
    return list(each_round(replay))


def each_round(replay: Replay) -> Iterator[RoundPlace]:
    """That was played or begun."""
    dealing, numbers = replay.dealing, count(1)
    faulted = {(bot.fault.leg, bot.fault.deal) for bot in replay.bots if bot.fault}
    for deal in range(dealing.deals):
        for leg in range(dealing.legs):
            *rounds, rest = replay.record(leg, deal).split(_ROUND_MARK)
            if rest or ((leg, deal) in faulted and _unfinished(replay, leg, deal)):
                rounds.append(rest)
            for index, moves in enumerate(rounds, 1):
                yield RoundPlace(next(numbers), leg, deal, index, len(moves))


def _unfinished(replay: Replay, leg: int, deal: int) -> bool:
    game = replay.dealing.new_game(deal)
    for _ in finished_rounds(game, replay.record(leg, deal)):
        pass
    return game.ranks is None


def find_round(places: list[RoundPlace], number: int) -> RoundPlace:
    if not places:
        raise NotFoundError("no round of this match was played")
    if not 1 <= number <= len(places):
        raise NotFoundError(f"there is no round {number}; this match has 1 to {len(places)}")
    return places[number - 1]


def round_steps(replay: Replay, place: RoundPlace) -> Iterator[Step]:
    record = replay.record(place.leg, place.deal)
    for step in steps(replay.dealing.new_game(place.deal), record):
        if step.round_in_game > place.round_in_game:
            return
        if step.round_in_game == place.round_in_game:
            yield step


def fault_round(replay: Replay, places: list[RoundPlace], fault: Fault) -> int | None:
    dealing = replay.dealing
    if fault.deal is None or not (
        0 <= fault.leg < dealing.legs and 0 <= fault.deal < dealing.deals
    ):
        return None
    record = replay.record(fault.leg, fault.deal)
    wanted = (fault.leg, fault.deal, record[: fault.step].count(_ROUND_MARK) + 1)
    return next((p.number for p in places if (p.leg, p.deal, p.round_in_game) == wanted), None)


def twins(places: list[RoundPlace], place: RoundPlace) -> list[int]:
    """The rounds with the same cards and the seats rotated. Only a mirrored match has any."""
    start, end = (bisect_left(places, place.deal + n, key=attrgetter("deal")) for n in (0, 1))
    same_cards = [p for p in places[start:end] if p.round_in_game == place.round_in_game]
    return [twin.number for twin in same_cards if twin.leg != place.leg]
