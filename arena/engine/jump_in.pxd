from arena.engine.position cimport Position
include "codes.pxi"

cdef bint offer(Position position) except -1
cdef bint answer(Position position, int move) except -1
