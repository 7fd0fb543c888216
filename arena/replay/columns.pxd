cimport cython
from arena.engine cimport log, turns
from arena.engine.position cimport Position
from arena.engine.tape cimport Tape
include "codes.pxi"

cdef int NO_UNO_CALL

@cython.final
cdef class Columns:
    cdef readonly list numbers, histories
    cdef readonly Tape hands, legal, hand_sizes
    cdef readonly long long events_told

    @cython.locals(position=Position, move=int, number=cython.longlong, read_to=Py_ssize_t)
    cpdef Py_ssize_t add_round(self, state, bytes record, Py_ssize_t at, wanted_until) except -1
    cdef int _add_choice(
        self, Position position, long long number, int made, Py_ssize_t told, seen
    ) except -1
