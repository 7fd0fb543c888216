cimport cython
from arena.engine cimport jump_in, seven_o, stacking
from arena.engine.hand cimport Hand
from arena.engine.position cimport Position
include "codes.pxi"

@cython.locals(size=int, card=int)
cpdef int deal(Position position, bytearray cards, int dealer) except -1
cpdef int apply(Position position, int move, bint call_uno) except -1
@cython.locals(move=int)
cpdef int make_forced_moves(Position position) except -1
cpdef void offer_turn(Position position, int seat) except *
cpdef bint offer_drawn_card(Position position, int seat, unsigned char card) except -1
@cython.locals(cards=cython.longlong)
cdef long long _fitting(Position position, int seat) except *
cdef int _begin_turn(Position position, int seat) except -1
cdef int _put_down(Position position, int move, bint call_uno) except -1
cdef int _land(Position position, int card) except -1
cdef int _offer_catch(Position position, int seat) except -1
cdef void _take_effect(Position position) except *
cdef int _after_a_number(Position position) except -1
cdef void _draw(Position position, int seat) except *
cdef int _pass(Position position, int seat) except -1
cdef int _skip(Position position, int seat) except -1
cdef int _suffer_penalty(Position position, int seat) except -1
@cython.locals(shown=bytes, bluff=bint, card=cython.uchar)
cdef int _challenge(Position position, int seat) except -1
cdef int _stop(Position position, int seat) except -1
cdef int _finish(Position position, int winner, int how) except -1
