"""One bot on one board: its rating over time, its rivals, and how it plays."""

from sqlalchemy import func, select

from arena.service import views
from arena.service.bots import bots, entries
from arena.service.play import boards, dropouts
from arena.service.scope import Call, Scope
from arena.store.models import Board, Bot, Match, MatchBot, Rating, RatingPoint, Version
from arena.store.queries import WHO, of_versions

_POINTS_SHOWN = 120


def profile(call: Call, word: str, board_id: int = 0) -> views.Profile:
    with call.read(subject=(Board, board_id) if board_id else None) as scope:
        bot, board = bots.find(scope, word), boards.chosen(scope, board_id)
        listing = boards.listing_of(scope, board)
        return views.Profile(
            name=bot.name,
            owner=bot.team.name,
            team_title=bot.team.title,
            label=bots.label_of(scope, bot),
            contest=scope.contest.slug,
            retired=bot.retired,
            disqualified=bot.disqualified,
            restorable=entries.restorable(scope, bot),
            entry=bot.active_number or 0,
            in_play=entries.is_in_play(scope, bot),
            left_ladder=scope.may_read(bot.team_id)
            and bot.name in dropouts.of_team(scope.session, bot.team_id),
            board=boards.view_of(board),
            standing=next(iter(listing.rated(Bot.id == bot.id)), None),
            history=_history(scope, bot, board),
            rivals=_rivals(scope, bot, board, listing.standings_id),
            habits=_habits(scope, bot, board),
        )


def _history(scope: Scope, bot: Bot, board: Board) -> list[views.RatingPoint]:
    query = select(
        Version.number.label("version"), RatingPoint.at, RatingPoint.mu, RatingPoint.sigma
    )
    query = query.join(Version).where(
        Version.bot_id == bot.id, RatingPoint.standings_id == board.standings_id
    )
    if freeze := scope.results.frozen_at:
        query = query.where(RatingPoint.at <= freeze)
    points = scope.session.execute(query.order_by(RatingPoint.id.desc())).all()
    return [views.RatingPoint(**p._mapping) for p in points[:: len(points) // _POINTS_SHOWN + 1]][
        ::-1
    ]


def _rivals(
    scope: Scope, bot: Bot, board: Board, standings_id: int
) -> list[tuple[views.Who, views.Record]]:
    """Those on the board from the top down, then the versions that have left it."""
    rated = (Rating.version_id == Version.id) & (Rating.standings_id == standings_id)
    own = scope.session.scalar(
        select(Version.id).join(Rating, rated).where(Version.bot_id == bot.id)
    )
    if not own:
        return []
    versus = boards.records_against(scope, board, standings_id, [own])[own]
    met = of_versions(*WHO, Version.id).outerjoin(Rating, rated).where(Version.id.in_(versus))
    rivals = scope.session.connection().execute(met.order_by(Rating.place.nulls_last(), Version.id))
    return [(views.Who(**rival._mapping), versus[rival.id]) for rival in rivals]


def _habits(scope: Scope, bot: Bot, board: Board) -> views.Habits | None:
    names = [name for name in views.Habits.model_fields if name != "rounds"]
    sums = [func.sum(getattr(MatchBot, name)).label(name) for name in names]
    entry = select(Version.id).filter_by(bot_id=bot.id, number=bot.active_number).scalar_subquery()
    query = select(func.sum(Match.rounds).label("rounds"), *sums).select_from(MatchBot).join(Match)
    # Adding 0 keeps the planner off the board's index, with which it visits every match there.
    played = (Match.board_id + 0 == board.id, Match.rounds > 0, scope.results.rated_matches())
    totals = scope.session.execute(query.where(MatchBot.version_id == entry, *played)).one()
    return views.Habits(**totals._mapping) if totals.rounds else None
