cimport cython
from arena.engine cimport log, turns
from arena.engine.position cimport Position
from arena.engine.tape cimport Tape
include "codes.pxi"

cdef dict _CODES, _COLORS, _DECISIONS, _LEGAL, _MOVES_OF
cdef int _MOST_REMEMBERED

cdef class Round:
    cdef Position _position
    cdef list _events
    cdef Py_ssize_t _read_to

@cython.locals(key=object)
cdef tuple _moves_in(long long offered)
@cython.locals(state=Round)
cpdef Round round_at(Position position, past)
cpdef Position position_of(Round state)
