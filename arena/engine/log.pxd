cimport cython
from arena.engine.position cimport Position
include "codes.pxi"

cdef dict _COMMON

@cython.locals(key=int)
cpdef int read_events(Position position, Py_ssize_t at, list events) except -1
cdef bint names_another_seat(int kind) noexcept
cdef int number_of(Position position, int kind, int value, int cards) except -1
cdef object _event(Position position, int kind, int seat, int value, bytearray cards)

@cython.final
cdef class Totals:
    cdef readonly long long points, cards_played, cards_drawn, bluffs, challenges, challenges_won

@cython.locals(totals=Totals, bluffs=int)
cpdef int add_up(Position ended, list by_seat) except -1
