cimport cython

@cython.final
cdef class Fields:
    cdef readonly bytes data
    cdef readonly long long at, tag, value

    cpdef int read(self, bytes data) except -1
    @cython.locals(tag=cython.longlong)
    cpdef bint advance(self) except -1
    cpdef bytes content(self)
    @cython.locals(number=cython.longlong, byte=cython.longlong, shift=int)
    cpdef long long varint(self) except *
