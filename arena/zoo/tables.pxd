cimport cython
from arena.engine cimport policies
from arena.engine.policies cimport Dice
from arena.engine.position cimport Position
from arena.engine.tape cimport Tape
from arena.referee.batch cimport Table
include "codes.pxi"

cdef Py_ssize_t ACTIONS, COLOR_AT, DECISION_AT, DISCARDS_AT, OBSERVATION_SIZE, REST_AT, SIZES_AT
cdef Py_ssize_t TOP_AT
cdef int SELF_PLAY, OUTSIDE

@cython.final
cdef class Tables:
    cdef readonly list tables, round_ends
    cdef readonly bytearray seats, ranks
    cdef bytearray _acted
    cdef list _deals
    cdef Tape _scratch
    cdef int _opponent, _size
    cdef long long _dealt

    @cython.locals(table=Table, place=Py_ssize_t)
    cpdef Py_ssize_t first_refused(self, bytes actions) except -2
    @cython.locals(table=Table, place=Py_ssize_t)
    cpdef int act(self, bytes actions) except -1
    @cython.locals(table=Table, place=Py_ssize_t, dice=Dice)
    cpdef list advance(self)
    @cython.locals(table=Table, place=Py_ssize_t, index=Py_ssize_t, masks=bytearray)
    cpdef tuple observe(self)
    cdef Table _deal(self, Py_ssize_t place)
    cdef Table _end_round(self, Py_ssize_t place, Table table)

@cython.locals(card=int, place=int)
cdef int _observe(Position position, int seat, bytearray numbers, Py_ssize_t at) except -1
