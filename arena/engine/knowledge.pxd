cimport cython

cdef object _DREW, _TOOK_PENALTY, _TURNED_UP, _RESHUFFLED, _SWAPPED, _ROTATED, _REVERSE

@cython.final
cdef class Knowledge:
    cdef readonly list discards, known, lacks, buried
    cdef readonly object reshuffled, last_player, color, previous_color
    cdef object _direction
    cdef dict _not_discarded

    cdef _card_shown(self, event, card)
    cdef int _cards_drawn(self, event) except -1
    cdef int _hands_moved(self, list came_from) except -1

cdef int _remove_one(dict counts, card) except -1
