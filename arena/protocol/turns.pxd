cimport cython
from arena.engine cimport log
from arena.engine.position cimport Position
from arena.engine.tape cimport Tape
include "codes.pxi"

cpdef bytes turn_head(long long game, bytes seed, long long round_number, tuple scores)
cpdef bytearray turn_field(Tape tape, bytes head, Position position, Py_ssize_t log_seen)
cpdef bytes round_end_field(
    long long game, bytes seed, long long round_number, tuple scores, tuple ranks,
    Position ended, Py_ssize_t log_seen, int seat,
)
cdef int _identity(Tape tape, long long game, bytes seed, long long round_number) except -1
@cython.locals(number=int, place=Py_ssize_t)
cdef int _events(Tape tape, int tag, Position position, Py_ssize_t at, int viewer) except -1
cdef int _numbers(Tape tape, int tag, tuple numbers) except -1
cdef int _number(Tape tape, int tag, long long number) except -1
cdef int _varint(Tape tape, long long number) except -1
cdef Py_ssize_t _open(Tape tape, int tag) except -1
cdef int _close(Tape tape, Py_ssize_t start) except -1
