cimport cython
from arena.engine cimport careful, policies, turns
from arena.engine.hand cimport Hand
from arena.engine.policies cimport Dice
from arena.engine.position cimport Position
include "codes.pxi"

cdef int NO_UNO_CALL, _TRIES, _CERTAIN

@cython.locals(trials=Trials, wins=list, index=Py_ssize_t)
cpdef list wins_after(belief, bytes moves, int samples, seed, bint with_habits=*)

@cython.final
cdef class Trials:
    cdef readonly Position guess
    cdef Position _known, _trial
    cdef Dice _dice
    cdef bytearray _cards
    cdef list _unknown, _hoards, _challenges, _catches, _forgets, _any_card, _any_color
    cdef bint _with_habits
    cdef int _dealt, _bluff_chance

    @cython.locals(
        must_be=cython.longlong, never=cython.longlong, cannot=cython.longlong,
        ruled_out=cython.longlong, suspect=cython.bint,
    )
    cpdef int deal(self) except -1
    cdef bint wins(self, int move) except -1
    @cython.locals(has_two=cython.bint, forgets=cython.bint)
    cpdef int winner_of(self, Position trial) except -2
    @cython.locals(may_only_challenge=cython.bint, move=int)
    cdef int _choose(self, Position trial) except -1
    @cython.locals(left=int, chance=int)
    cdef tuple _one_guess(self, int seat)
    cdef bint _rolls(self, int chance) except -1
    @cython.locals(at=int, place=int, card=int)
    cdef int _pick(self, long long ruled_out) except -1
