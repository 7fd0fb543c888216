from arena.engine.position cimport Position
from arena.engine.round cimport position_of

cdef tuple _scores_after(Position ended, tuple scores, bint lowest)
cdef tuple _ranks_after(Position ended)
