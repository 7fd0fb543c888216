cimport cython
from arena.engine cimport policies
from arena.engine.hand cimport Hand
from arena.engine.position cimport Position
include "codes.pxi"

cdef long long _ENDS_THE_TURN, _ACTIONS
cdef tuple _PARTNERS
cdef bytes _ANSWERS
cdef int _LONGEST_RUN

@cython.locals(
    cards=cython.longlong, colors=cython.longlong, ending=cython.longlong, may_run=cython.bint,
    exposed=cython.bint, best=int, best_worth=int, worth=int, move=int, card=int, left=int,
)
cpdef int careful_move(Position position) except -1
@cython.locals(worth=int)
cdef int _wild_worth(int card, int size, int rival, int wilds) except? -1
@cython.locals(
    partners=cython.longlong, own_color=cython.longlong, numbers=cython.longlong, linked=int,
    worth=int,
)
cdef int _worth(int card, Hand hand, int rival, int left) except? -1
@cython.locals(fitting=cython.longlong, rest=cython.longlong, found=cython.bint)
cdef bint _goes_out(Hand hand, int card) except -1
