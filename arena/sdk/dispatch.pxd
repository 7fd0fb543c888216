cimport cython
from arena.protocol.fields cimport Fields
from arena.sdk.turn cimport Call, RoundMemory, Turn

cdef tuple _MOVE_TYPES

@cython.final
cdef class Dispatcher:
    cdef object _class, _position
    cdef bint _batched, _hears_ends
    cdef dict _games

    @cython.locals(moves=list)
    cdef list _moves(self, list bots, list turns)
    @cython.locals(seed=object)
    cdef tuple _game(self, game, bytes wire)
    cdef int _end_round(self, bytes end, Call call) except -1

cdef long long _first_number(Fields fields, bytes message, int tag) except *
@cython.locals(turn=Turn, position=Py_ssize_t)
cdef bytes _reply(Call call, list turns, list moves)
cdef Py_ssize_t _place(tuple legal, move) except -1
