cimport cython

@cython.final
cdef class Tape:
    cdef readonly bytearray data
    cdef public Py_ssize_t size

    cpdef int put(self, int byte) except -1
    cdef int put_two(self, int first, int second) except -1
    @cython.locals(byte=cython.uchar)
    cdef int extend(self, bytes more) except -1
    cpdef bytes written(self)
    cdef int _grow(self) except -1
