cimport cython

@cython.locals(
    count=cython.uint, place=cython.uint, pick=Py_ssize_t, left=list, order=bytearray,
    tickets=cython.ulonglong[::1],
)
cpdef bytearray shuffled(cards, bytes key)
