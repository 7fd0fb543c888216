"""Plays one leg: many tables at once, with fixed seats.

Time moves in beats. On each beat every seat gets one call with all its waiting turns. A decision
takes one beat whether it was asked, forced, or skipped because of hidden cards, and a call lists
its tables in order. So the make-up of a call tells a bot nothing that the events do not.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from operator import attrgetter

from arena.protocol.encode import round_end_field
from arena.referee.in_process import StandIn
from arena.referee.table import ForfeitError, Reply, Seat, Table
from arena.replay.dealing import Dealing
from arena.replay.file import END_OF_ROUND, NO_UNO_CALL, Fault, MoveWriter, Takeover, note_key
from arena.replay.results import Scorekeeper
from arena.replay.story import situation
from arena.replay.verdict import Verdict

MAX_NOTES = 20_000
_BY_DEAL = attrgetter("deal")


class Record:
    """What a match has produced so far. Bots are numbered as in `Dealing`."""

    def __init__(self, dealing: Dealing, on_game: Callable[[], None]) -> None:
        self.dealing, self.on_game = dealing, on_game
        self.scores = Scorekeeper(dealing)
        self.moves = MoveWriter()
        self.faults: dict[int, Fault] = {}
        self.notes: list[dict[str, str]] = [{} for _ in range(dealing.seats)]
        self.takeovers: list[list[Takeover]] = [[] for _ in range(dealing.seats)]

    @property
    def decided(self) -> bool:
        """Forfeits have left nobody to play against."""
        return self.dealing.seats - len(self.faults) < 2


class Leg:
    def __init__(
        self, record: Record, number: int, seated: Sequence[Seat], dismiss: Callable[[int], None]
    ) -> None:
        self._record, self._dealing, self._number = record, record.dealing, number
        self._seated, self._dismiss = list(seated), dismiss
        self._seats = range(record.dealing.seats)
        self._round_ends: list[list[bytes]] = [[] for _ in self._seats]
        self._due: defaultdict[int, list[Table]] = defaultdict(list)
        self._open: dict[int, Table] = {}
        self._next_deal = 0
        self._beat = 0

    def play(self, tables_at_once: int) -> None:
        for _ in range(tables_at_once):
            self._open_table()
        while self._due and not self._record.decided:
            self._ask_seats(self._sort_out(self._due.pop(self._beat, [])))
            self._beat += 1
        if not self._record.decided:
            self._ask_seats([[] for _ in self._seats], last_call=True)
        for table in self._open.values():
            self._keep_moves(table)
        self._record.moves.skip_to(self._dealing.record_index(self._number + 1))

    def forfeit(self, seat: int, error: ForfeitError, tables: Sequence[Table] = ()) -> None:
        fault = Fault(error.verdict, error.message, self._number)
        if tables:
            table = tables[error.position or 0]
            where = situation(table.state)
            if error.position is None and len(tables) > 1:
                where += f" (the first of {len(tables)} turns in that call)"
            fault = Fault(
                error.verdict, error.message, self._number, table.deal, len(table.record), where
            )
        leg, bot = self._number, self._dealing.bot_at(seat, self._number)
        self._record.faults.setdefault(bot, fault)
        if not self._record.decided:
            self._record.takeovers[bot] += [
                *(Takeover(leg, deal, deal + 1, len(t.record)) for deal, t in self._open.items()),
                Takeover(leg, self._next_deal, self._dealing.deals, 0),
            ]
        self._dismiss(seat)
        self._seated[seat] = StandIn()

    def _open_table(self) -> None:
        if self._next_deal < self._dealing.deals:
            table = self._open[self._next_deal] = Table(self._dealing, self._next_deal)
            self._next_deal += 1
            self._schedule(table)

    def _schedule(self, table: Table) -> None:
        """Makes the forced moves of a round just dealt, and books its first decision."""
        state = table.state
        while len(state.legal) == 1:
            state.apply(state.legal[0])
        self._due[self._beat + 1 + state._beats].append(table)

    def _sort_out(self, tables: list[Table]) -> list[list[Table]]:
        waiting: list[list[Table]] = [[] for _ in self._seats]
        tables.sort(key=_BY_DEAL)
        for table in tables:
            state = table.state
            if state.over:
                self._end_round(table)
            else:
                waiting[state.to_move].append(table)
        return waiting

    def _ask_seats(self, waiting: list[list[Table]], last_call: bool = False) -> None:
        ends = self._round_ends
        asked = [s for s in self._seats if waiting[s] or (last_call and ends[s])]
        for seat in asked:
            self._seated[seat].ask(waiting[seat], ends[seat])
            ends[seat] = []
        for seat in asked:
            tables = waiting[seat]
            try:
                reply = self._seated[seat].answer()
                _check(tables, reply)
            except ForfeitError as error:
                self.forfeit(seat, error, tables)
                if self._record.decided:
                    continue
                self._seated[seat].ask(tables, ())
                reply = self._seated[seat].answer()
            if reply.notes:
                self._keep_notes(seat, tables, reply)
            self._apply(tables, reply)

    def _apply(self, tables: list[Table], reply: Reply) -> None:
        due, beat = self._due, self._beat
        silent = {tables[position] for position in reply.silent}
        for table, choice in zip(tables, reply.choices, strict=True):
            state = table.state
            began = beat - state._beats
            move = state.legal[choice]
            if table in silent and move.card and len(state._hands[state.to_move]) == 2:
                table.record.append(move + NO_UNO_CALL)
                state.apply(move, False)
            else:
                table.record.append(move)
                state.apply(move)
            while len(legal := state.legal) == 1:
                state.apply(legal[0])
            due[began + state._beats].append(table)

    def _keep_notes(self, seat: int, tables: list[Table], reply: Reply) -> None:
        kept = self._record.notes[self._dealing.bot_at(seat, self._number)]
        for at, note in reply.notes.items():
            table = tables[at]
            if len(kept) < MAX_NOTES * (self._number + 1) // self._dealing.seats:
                kept[note_key(self._number, table.deal, len(table.record))] = note

    def _end_round(self, table: Table) -> None:
        ended, game = table.state, table.game
        game.finish_round()
        table.record.append(END_OF_ROUND)
        self._record.scores.add_round(self._number, ended)
        for seat, ends in enumerate(self._round_ends):
            seed, seen = table.seeds[seat], table.seen[seat]
            ends.append(round_end_field(table.deal, seed, game, ended, seat, seen))
        if game.ranks is None:
            table.begin_round()
            self._schedule(table)
            return
        self._record.scores.add_game(self._number, table.deal, game.ranks)
        self._keep_moves(table)
        del self._open[table.deal]
        self._record.on_game()
        self._open_table()

    def _keep_moves(self, table: Table) -> None:
        self._record.moves.add(
            self._dealing.record_index(self._number, table.deal), bytes(table.record)
        )


def _check(tables: list[Table], reply: Reply) -> None:
    for position, choice in enumerate(reply.choices):
        if choice > 1 and choice >= (count := len(tables[position].state.legal)):
            message = f"it chose move {choice}, but only 0 to {count - 1} were legal"
            if note := reply.notes.get(position):
                message += f" ({note})"
            raise ForfeitError(Verdict.ILLEGAL_MOVE, message, position)
