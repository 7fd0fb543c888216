from arena.engine.position cimport Position
include "codes.pxi"

cdef bint take_effect(Position position) except -1
cdef int answer(Position position, int move) except -1
