from arena.engine.position cimport Position
include "codes.pxi"

cdef long long _DRAW_TWOS, _DRAW_FOURS

cdef long long stackable(Position position) except *
