cimport cython
from arena.engine.tape cimport Tape
include "codes.pxi"

@cython.final
cdef class Hand:
    cdef readonly bytearray copies
    cdef readonly long long held
    cdef readonly int size

    cpdef int add(self, int card) except -1
    @cython.locals(left=int)
    cdef int remove(self, int card) except -1
    cdef int become(self, Hand other) except -1
    cdef int write(self, Tape tape) except -1
    cpdef bytes cards(self)
    cpdef int points(self) except -1
    @cython.locals(counts=cython.longlong)
    cdef long long by_color(self) except *
