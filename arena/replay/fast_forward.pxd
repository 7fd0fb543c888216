cimport cython
from arena.engine cimport turns
from arena.engine.position cimport Position

cdef int NO_UNO_CALL

@cython.locals(position=Position)
cpdef Py_ssize_t play_round(state, bytes record, Py_ssize_t at) except -1
