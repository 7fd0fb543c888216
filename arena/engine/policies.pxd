cimport cython
from arena.engine cimport turns
from arena.engine.position cimport Position
include "codes.pxi"

cdef int _GREEDY
cdef unsigned long long _MULTIPLIER, _INCREMENT, _64_BITS

@cython.final
cdef class Dice:
    cdef unsigned long long state
    cpdef int below(self, unsigned int bound) except -1

cpdef int choose(Position position, int policy, Dice dice) except -1
cpdef int finish(Position position, int policy, Dice dice) except -1
cdef int random_move(Position position, Dice dice) except -1
@cython.locals(best=int, best_worth=cython.longlong, worth=cython.longlong, color=int)
cdef int greedy_move(Position position) except -1
@cython.locals(longest=int, color=int)
cdef int longest_color(long long colors) except -1
cdef bint _would_bluff(Position position) except -1
cdef int _attack(Position position, int card) except -1
cdef int _smallest_hand(Position position) except -1
