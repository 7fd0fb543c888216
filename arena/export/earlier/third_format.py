"""Standings as export format 3 computed them, with a second fit for the rates and the ties."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from math import log

import numpy as np

from arena.export.earlier.field import Rate, components, field_rates, in_step, largest_component
from arena.export.earlier.separation import clearly_better, fit_of, unreliable
from arena.export.earlier.skill import Skill, handicapped, likeliest_among, rate
from arena.rating.intervals import samples_of, wilson, win_rate_interval
from arena.rating.meeting import Flags, Meeting, without_repeats
from arena.rating.standings import Row, Standings

_DIGITS, _NEXT_TO_NEVER = 8, 0.001


class _Standing(IntEnum):
    """In the order of the table."""

    RANKED = auto()
    APART = auto()  # no chain of results leads to the largest group
    ONLY_FORFEITS = auto()
    UNPLAYED = auto()


@dataclass
class _Record:
    finished: int = 0  # games, as are the next two
    forfeited: int = 0
    walkovers: int = 0
    matches: int = 0
    faults: int = 0

    def after_forfeits(self, played_out: Rate) -> Rate:
        """It loses the share of its games that it has forfeited. Each match is one sample."""
        if not self.faults:
            return played_out
        share = self.forfeited / (self.forfeited + self.finished + self.walkovers)
        fewest, most = wilson(share, self.matches)
        likeliest, low, high = played_out
        return Rate(likeliest * (1 - share), low * (1 - most), high * (1 - fewest))


def standings_then(
    players: int, meetings: Sequence[Meeting], system: str, checkpoints: int, timed: bool
) -> Standings:
    counted = without_repeats(meetings)
    records, fit = _records(players, counted), fit_of(players, counted, players)
    component = np.array(components(players, counted), int)
    fielded = [p for p in range(players) if records[p].finished or records[p].walkovers]
    main = largest_component([component[p] for p in fielded])
    seats = len(counted[0].players) if counted else 2
    played_out = [Rate(1 / seats, 0, 1)] * players
    for number in set(component[fielded].tolist()):
        field = [p for p in fielded if component[p] == number]
        for player, field_rate in zip(field, field_rates(fit, field, seats), strict=True):
            played_out[player] = field_rate
    rates = [record.after_forfeits(rate) for record, rate in zip(records, played_out, strict=True)]
    skills = [
        handicapped(skill, _log_odds(before) - _log_odds(after), system)
        for skill, before, after in zip(
            rate(players, counted, system), played_out, rates, strict=False
        )
    ]
    scores = [skill.score for skill in skills]
    if timed and fielded:
        scores = likeliest_among(skills, [skills[p] for p in fielded])
    better = clearly_better(fit, checkpoints) & np.equal.outer(component, component)
    for player in unreliable(players, counted, checkpoints):
        better[:, player] |= [rate.low > rates[player].high for rate in rates]
    standing = [_standing(record, component[p] == main) for p, record in enumerate(records)]
    provisional = np.array([part is _Standing.APART for part in standing], bool)
    ranks = _ranks(standing, scores)
    # Forfeits can put a bot below one that it outplays. Nothing is then claimed either way.
    better &= np.less.outer(ranks, ranks)
    rows = rows_of(counted, skills, ranks, better, provisional)
    firm = [r.player for r in rows if standing[r.player] is _Standing.RANKED and not r.provisional]
    for player, field_rate in zip(firm, in_step([rates[p] for p in firm]), strict=True):
        rates[player] = field_rate
    for place, row in enumerate(rows):
        shown = rates[row.player] if row.games else Rate(0, 0, 1)
        more = {
            "score": scores[row.player],
            "field_win_rate": round(shown.likeliest, _DIGITS),
            "field_interval": (round(shown.low, _DIGITS), round(shown.high, _DIGITS)),
            "linked": standing[row.player] in (_Standing.RANKED, _Standing.ONLY_FORFEITS),
            "walkovers": records[row.player].walkovers,
        }
        rows[place] = row.model_copy(update=more)
    return Standings(rows, sum(meeting.games for meeting in counted))


def _records(players: int, meetings: Sequence[Meeting]) -> list[_Record]:
    records = [_Record() for _ in range(players)]
    for meeting in meetings:
        finishers = meeting.finishers
        for player in meeting.players:
            record = records[player]
            if player not in finishers:
                record.forfeited += meeting.games
                record.faults += 1
            elif len(finishers) > 1:
                record.finished += meeting.games
            else:
                record.walkovers += meeting.games
            record.matches += 1
    return records


def _standing(record: _Record, is_in_the_largest: bool) -> _Standing:
    if record.finished or record.walkovers:
        return _Standing.RANKED if is_in_the_largest else _Standing.APART
    return _Standing.ONLY_FORFEITS if record.faults else _Standing.UNPLAYED


def _log_odds(rate: Rate) -> float:
    share = min(max(rate.likeliest, _NEXT_TO_NEVER), 1 - _NEXT_TO_NEVER)
    return log(share / (1 - share))


def _ranks(standing: Sequence[_Standing], scores: Sequence[float]) -> list[int]:
    places = [
        (part, -score if part is _Standing.RANKED else 0)
        for part, score in zip(standing, scores, strict=True)
    ]
    ordered = sorted(places)
    return [ordered.index(place) + 1 for place in places]


def rows_of(
    meetings: Sequence[Meeting],
    skills: Sequence[Skill],
    ranks: Sequence[int],
    better: Flags,
    provisional: Flags,
) -> list[Row]:
    players = len(skills)
    order = sorted(range(players), key=ranks.__getitem__)
    samples = samples_of(players, meetings)
    faults = np.bincount([m.players[n] for m in meetings for n in m.forfeits], minlength=players)
    return [
        Row(
            player=p,
            rank=ranks[p],
            mu=skills[p].mu,
            sigma=skills[p].sigma,
            score=skills[p].score,
            games=int(samples[p][1].sum()),
            wins=int(samples[p][0].sum()),
            win_rate=samples[p][0].sum() / (samples[p][1].sum() or 1),
            interval=win_rate_interval(*samples[p]),
            best_rank=min(ranks[p], 1 + int(better[:, p].sum())),
            worst_rank=max(ranks[p], players - int(better[p].sum())),
            tied_with_next=below < players and not better[p, order[below]],
            provisional=bool(provisional[p]),
            faults=int(faults[p]),
        )
        for below, p in enumerate(order, 1)
    ]
