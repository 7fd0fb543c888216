"""Who plays whom: pure schedules. Entrants are numbered from 0."""
