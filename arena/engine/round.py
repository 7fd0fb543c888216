"""One round as a state machine: who decides, what is legal, and what a move does."""

from __future__ import annotations

from bisect import insort
from collections.abc import Sequence

from arena.engine import jump_in, seven_o
from arena.engine.cards import CARDS, DECK, Card, Color, Symbol, cards_of
from arena.engine.events import Event, EventKind, hands_received
from arena.engine.matching import BIT, FITS, OF_COLOR, PLAYS_OR_DRAW, plays, set_of
from arena.engine.moves import MOVES, PLAYS_OF, Decision, Move
from arena.engine.refusals import refusal
from arena.engine.rules import MAX_SEATS, Rules, Stacking, WildDrawFour
from arena.engine.shuffle import derive, seed_key, shuffled
from arena.engine.stacking import stacking_plays
from arena.engine.view import View

# Reading a member off an enum class costs as much as a line of the rules, so the hot ones are
# bound here, and the commonest events are built once.
_TURN, _DRAWN_CARD, _JUMP_IN = Decision.TURN, Decision.DRAWN_CARD, Decision.JUMP_IN
_DRAW, _PASS, _DRAW_FOUR = Move.DRAW, Move.PASS, Card.WILD_DRAW_FOUR
_ACCEPT, _NO_STACKING, _TOOK_PENALTY = Move.ACCEPT, Stacking.OFF, EventKind.TOOK_PENALTY
_SKIP, _REVERSE, _DRAW_TWO = Symbol.SKIP, Symbol.REVERSE, Symbol.DRAW_TWO
_SEATS = range(MAX_SEATS)
_PLAYED = [
    {move: Event(EventKind.PLAYED, seat, move.card, move.color) for move in Move if move.card}
    for seat in _SEATS
]
_DREW = [{int(c): Event(EventKind.DREW, s, number=1, cards=(c,)) for c in Card} for s in _SEATS]
_PASSED = [Event(EventKind.PASSED, seat) for seat in _SEATS]
_SKIPPED = [Event(EventKind.SKIPPED, seat) for seat in _SEATS]
_CALLED_UNO = [Event(EventKind.CALLED_UNO, seat) for seat in _SEATS]
_PLAY_OR_KEEP = {int(card): (*PLAYS_OF[card], _PASS) for card in Card}
_CARD_OF = {move: move.card for move in Move if move.card}
_POINTS = bytes([0, *(card.points for card in Card)]).ljust(256, b"\0")
_DECK = bytes(DECK)
_ONLY_WILD = frozenset([Card.WILD])
_NUMBERS_AND_WILD = _ONLY_WILD | {card for card in Card if card.symbol < _SKIP}


class Round:
    """One deal played out. `to_move` faces `decision` and picks from `legal` until `over`."""

    __slots__ = (
        "_beats", "_bluffs", "_challengeable", "_discards", "_face", "_hands", "_held", "_key",
        "_log", "_pile", "_plain", "_player", "_reshuffles", "_strict", "decision", "direction",
        "legal", "over", "pending_draw", "rules", "seats", "stopped", "to_move", "turn_number",
        "winner",
    )  # fmt: skip

    def __init__(
        self,
        rules: Rules,
        seats: int,
        seed: int | bytes = 0,
        *,
        dealer: int = -1,
        deck: Sequence[Card] | None = None,
    ) -> None:
        """Deal a round. A stacked `deck` lists each hand in turn, then the pile from the top."""
        self._clear(rules, seats, seed if isinstance(seed, bytes) else seed_key(seed))
        if deck is not None and sorted(deck) != list(DECK):
            raise ValueError("a stacked deck must hold exactly the 108 cards")
        cards = shuffled(_DECK, self._key) if deck is None else bytearray(deck)
        size = rules.hand_size
        self._give_hands([cards[seat * size : (seat + 1) * size] for seat in range(seats)])
        self._pile = cards[seats * size :][::-1]
        self._open(dealer % seats)

    def _clear(self, rules: Rules, seats: int, key: bytes) -> None:
        rules.check_seats(seats)
        self.rules = rules
        self.seats = seats
        self.to_move = 0
        self.decision = _TURN
        self.legal: tuple[Move, ...] = ()
        self.direction = 1
        self.pending_draw = 0
        self.turn_number = 0
        self.over = False
        self.stopped = False
        self.winner: int | None = None
        self._key = key
        self._strict = rules.wild_draw_four is WildDrawFour.STRICT
        self._plain = _ONLY_WILD if rules.seven_o or rules.jump_in else _NUMBERS_AND_WILD
        self._discards = bytearray()
        self._face = Move.RED_0
        self._player = 0  # who played the top card
        self._challengeable: tuple[bytes, bool] | None = None  # the hand, and whether it bluffed
        self._reshuffles = 0
        self._bluffs = [0] * seats
        self._log: list[Event] = []
        # Decisions so far, counting those that were skipped because of hidden cards. It is
        # public knowledge, so a referee that paces a table by it gives nothing away.
        self._beats = 0

    def _give_hands(self, hands: Sequence[Sequence[int]]) -> None:
        self._hands = [bytearray(sorted(hand)) for hand in hands]
        self._held = list(map(set_of, hands))  # the same cards, as sets

    @property
    def top(self) -> Card:
        assert self._face.card
        return self._face.card

    @property
    def color(self) -> Color:
        assert self._face.color
        return self._face.color

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        return tuple(map(len, self._hands))

    @property
    def hand_points(self) -> tuple[int, ...]:
        return tuple([sum(hand.translate(_POINTS)) for hand in self._hands])

    @property
    def draw_pile(self) -> tuple[Card, ...]:
        """From the top down."""
        return cards_of(self._pile[::-1])

    @property
    def discards(self) -> tuple[Card, ...]:
        """From the bottom up, ending with the top card."""
        return cards_of(self._discards)

    @property
    def history(self) -> tuple[Event, ...]:
        """Every event so far, with all hidden cards shown."""
        return tuple(self._log)

    def hand(self, seat: int) -> tuple[Card, ...]:
        return cards_of(self._hands[seat])

    def view(self, seat: int) -> View:
        deciding = seat == self.to_move and not self.over
        return View(
            rules=self.rules,
            seat=seat,
            hand=self.hand(seat),
            hand_sizes=self.hand_sizes,
            top=self.top,
            color=self.color,
            direction=self.direction,
            draw_pile_size=len(self._pile),
            pending_draw=self.pending_draw,
            turn_number=self.turn_number,
            decision=self.decision if deciding else None,
            legal=self.legal if deciding else (),
            history=tuple(event.seen_by(seat) for event in self._log),
        )

    def copy(self) -> Round:
        twin = Round.__new__(Round)
        for name in Round.__slots__:
            setattr(twin, name, getattr(self, name))
        twin._hands = [hand[:] for hand in self._hands]
        twin._pile, twin._discards = self._pile[:], self._discards[:]
        twin._held, twin._log, twin._bluffs = self._held[:], self._log[:], self._bluffs[:]
        return twin

    def apply(self, move: Move, call_uno: bool = True) -> None:
        """Make `move` for `to_move`, or raise `IllegalMoveError` and change nothing."""
        if move not in self.legal:
            raise refusal(self.view(self.to_move), move)
        self._beats += 1
        if move < _DRAW:
            self._play(MOVES[move], call_uno)
        elif move == _DRAW:
            self._draw()
        elif move == _PASS:
            self._pass()
        elif move == _ACCEPT:
            self._suffer_penalty(self.to_move)
        elif move == Move.CHALLENGE:
            self._challenge()
        elif move == Move.CATCH:
            self._log.append(Event(EventKind.CAUGHT, self.to_move, other=self._player))
            self._take(self._player, self.rules.uno_penalty)
            self._take_effect()
        elif move == Move.LET_PASS:
            self._offer_catch(self._after(self.to_move))
        elif self.decision is _JUMP_IN:
            self._begin_turn(self._after(self._player))
        else:
            if move != Move.DECLINE:
                self._log += seven_o.swap(self._hands, self._player, move - Move.SWAP_0)
                self._give_hands(self._hands)
            self._offer_jump_in()

    def _after(self, seat: int) -> int:
        return (seat + self.direction) % self.seats

    def _open(self, dealer: int) -> None:
        self._log += hands_received(self._hands, range(self.seats))
        while (card := CARDS[self._pile.pop()]).is_wild:
            self._log.append(Event(EventKind.TURNED_UP, dealer, card))
            self._pile.insert(0, card)
        self._log.append(Event(EventKind.TURNED_UP, dealer, card, card.color))
        self._discards.append(card)
        self._face = MOVES[card]
        first = self._after(dealer)
        if card.symbol is _REVERSE:
            self.direction = -1
            self._begin_turn(dealer)
        elif card.symbol is _SKIP:
            self._skip(first)
        elif card.symbol is _DRAW_TWO:
            self.pending_draw = 2
            self._suffer_penalty(first)
        else:
            self._begin_turn(first)

    def _begin_turn(self, seat: int) -> None:
        self.to_move = seat
        if self.turn_number == self.rules.max_turns:
            self._stop(seat)
            return
        self.turn_number += 1
        held = self._held[seat]
        if self.pending_draw:
            self.decision = Decision.PENALTY
            answers = (Move.ACCEPT, Move.CHALLENGE) if self._challengeable else (Move.ACCEPT,)
            self.legal = stacking_plays(self.rules.stacking, held, self.top) + answers
            return
        self.decision = _TURN
        playable = held & (self._fits_honestly(held) if self._strict else FITS[self._face])
        if self._pile or len(self._discards) > 1:
            self.legal = PLAYS_OR_DRAW[playable]
        else:
            self.legal = plays(playable) or (_PASS,)

    def _fits_honestly(self, held: int) -> int:
        would_bluff = held & OF_COLOR[self._face.color]
        return FITS[self._face] ^ (BIT[_DRAW_FOUR] if would_bluff else 0)

    def _play(self, move: Move, call_uno: bool) -> None:
        seat = self._player = self.to_move
        hand = self._hands[seat]
        card = _CARD_OF[move]
        hand.remove(card)
        if card not in hand:
            self._held[seat] ^= BIT[card]
        self._discards.append(card)
        if self.decision is _JUMP_IN:
            self._log.append(Event(EventKind.JUMPED_IN, seat, card, move.color))
        else:
            self._log.append(_PLAYED[seat][move])
        if card in self._plain and len(hand) > 1:  # most plays: nothing to do but move on
            self._face = move
            self._begin_turn((seat + self.direction) % self.seats)
            return
        if card.symbol >= _REVERSE:
            self._note_action(card, hand)
        self._face = move
        if len(hand) > 1:
            self._take_effect()
        elif not hand:
            self._take(self._after(seat), self.pending_draw)
            self._finish(seat, EventKind.ROUND_WON)
        elif call_uno:
            self._log.append(_CALLED_UNO[seat])
            self._take_effect()
        else:
            self._offer_catch(self._after(seat))

    def _note_action(self, card: Card, hand: bytearray) -> None:
        """What an action card changes the moment it lands, before any window opens."""
        self._challengeable = None
        if card.symbol is _REVERSE:
            self.direction = -self.direction
        elif card.symbol is _DRAW_TWO:
            self.pending_draw += 2
        elif card is _DRAW_FOUR:
            if not self.pending_draw and self.rules.wild_draw_four is WildDrawFour.CHALLENGE:
                bluff = bool(self._held[self._player] & OF_COLOR[self._face.color])
                self._bluffs[self._player] += bluff
                self._challengeable = bytes(hand), bluff
            self.pending_draw += 4

    def _offer_catch(self, seat: int) -> None:
        if seat == self._player:
            self._take_effect()
        else:
            self._ask(seat, Decision.CATCH, (Move.CATCH, Move.LET_PASS))

    def _take_effect(self) -> None:
        card = self._face.card
        assert card
        symbol = card.symbol
        following = (self._player + self.direction) % self.seats
        if symbol < _SKIP:
            if self.rules.seven_o:
                self._move_hands(symbol)
            elif self.rules.jump_in:
                self._offer_jump_in()
            else:
                self._begin_turn(following)
        elif symbol is _SKIP or (symbol is _REVERSE and self.seats == 2):
            self._skip(following)
        elif self.pending_draw and not self._challengeable and self.rules.stacking is _NO_STACKING:
            self._suffer_penalty(following)
        else:
            self._begin_turn(following)

    def _move_hands(self, symbol: Symbol) -> None:
        if symbol is Symbol.SEVEN:
            choices = seven_o.swap_choices(self._player, self.direction, self.seats)
            self._ask(self._player, Decision.SWAP, choices)
            return
        if symbol is Symbol.ZERO:
            self._log += seven_o.rotate(self._hands, self._player, self.direction)
            self._give_hands(self._hands)
        self._offer_jump_in()

    def _offer_jump_in(self) -> None:
        following = self._after(self._player)
        if self.rules.jump_in:
            holder = jump_in.twin_holder(self._hands, self._face, following)
            if holder is not None:
                self._ask(holder, _JUMP_IN, (self._face, Move.DECLINE))
                return
            self._beats += 1
        self._begin_turn(following)

    def _ask(self, seat: int, decision: Decision, legal: tuple[Move, ...]) -> None:
        self.to_move, self.decision, self.legal = seat, decision, legal

    def _draw(self) -> None:
        seat = self.to_move
        hand = self._hands[seat]
        while self._pile or self._reshuffle(seat):
            card = self._pile.pop()
            insort(hand, card)
            self._log.append(_DREW[seat][card])
            held = self._held[seat] = self._held[seat] | BIT[card]
            if BIT[card] & (self._fits_honestly(held) if self._strict else FITS[self._face]):
                self.decision, self.legal = _DRAWN_CARD, _PLAY_OR_KEEP[card]
                return
            if not self.rules.draw_to_match:
                break
        self._beats += 1
        self._pass()

    def _pass(self) -> None:
        self._log.append(_PASSED[self.to_move])
        self._begin_turn((self.to_move + self.direction) % self.seats)

    def _skip(self, seat: int) -> None:
        self._log.append(_SKIPPED[seat])
        self._begin_turn((seat + self.direction) % self.seats)

    def _suffer_penalty(self, seat: int) -> None:
        self._take(seat, self.pending_draw)
        self.pending_draw, self._challengeable = 0, None
        self._skip(seat)

    def _challenge(self) -> None:
        assert self._challengeable
        shown, bluff = self._challengeable
        seat = self.to_move
        kind = EventKind.CHALLENGE_WON if bluff else EventKind.CHALLENGE_LOST
        self._log.append(Event(kind, seat, other=self._player, cards=cards_of(shown)))
        if bluff:
            self._take(self._player, self.pending_draw)
            self.pending_draw, self._challengeable = 0, None
            self.turn_number -= 1  # the challenger's turn goes on; it is not a new one
            self._begin_turn(seat)
        else:
            self.pending_draw += 2
            self._suffer_penalty(seat)

    def _take(self, seat: int, count: int) -> None:
        """Draw a penalty, cut short if the cards run out."""
        while count and (self._pile or self._reshuffle(seat)):
            drawn = self._pile[-count:][::-1]
            del self._pile[-count:]
            count -= len(drawn)
            for card in drawn:
                insort(self._hands[seat], card)
                self._held[seat] |= BIT[card]
            self._log.append(
                Event(_TOOK_PENALTY, seat, None, None, len(drawn), None, cards_of(drawn))
            )

    def _reshuffle(self, seat: int) -> bool:
        if len(self._discards) == 1:
            return False
        self._reshuffles += 1
        key = derive(self._key, b"reshuffle", self._reshuffles)
        self._pile = shuffled(self._discards[:-1], key)
        del self._discards[:-1]
        self._log.append(Event(EventKind.RESHUFFLED, seat, number=len(self._pile)))
        return True

    def _stop(self, seat: int) -> None:
        order = [(seat + self.direction * step) % self.seats for step in range(self.seats)]
        self.stopped = True
        self._finish(min(order, key=self.hand_points.__getitem__), EventKind.ROUND_STOPPED)

    def _finish(self, winner: int, how: EventKind) -> None:
        points = self.hand_points
        self._log.append(Event(how, winner, number=sum(points) - points[winner]))
        self.over, self.winner, self.legal, self.pending_draw = True, winner, (), 0

    def __repr__(self) -> str:
        state = f"won by seat {self.winner}" if self.over else f"seat {self.to_move} to move"
        return f"<Round: top {self._face}, hands of {self.hand_sizes}, {state}>"
