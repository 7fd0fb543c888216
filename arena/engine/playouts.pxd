cimport cython
from arena.engine cimport careful, policies, turns
from arena.engine.hand cimport Hand
from arena.engine.policies cimport Dice
from arena.engine.position cimport Position

cdef int _CAREFUL

cdef class Dealer:
    cdef readonly Position guess
    cdef Position _known, _trial
    cdef bytes _sizes
    cdef bytearray _free, _cards
    cdef int _pile_size, _drawn_since, _for_the_pile

    cpdef int deal(self, Dice dice) except -1
    cpdef int try_moves(self, bytes moves, int policy, Dice dice, list wins) except -1
    cpdef bint wins_after(self, int move, bint call_uno, int policy, Dice dice) except -1

cdef int _pick(bytearray cards, int start, int end, Dice dice) except -1
cdef int _finish(Position position, int policy, Dice dice) except -1
