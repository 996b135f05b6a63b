"""What a game earns, what its hints cost, and the results that it leaves for the leaderboards.

A game says what it is worth. What it earns also depends on the player's day: see `rate`.
"""

import zlib
from collections.abc import Sequence
from datetime import date
from itertools import takewhile
from typing import NamedTuple

from bot.chat.events import is_anonymous
from bot.chat.play import slots
from bot.chat.play.session import Session
from bot.chat.play.slots import Mode
from bot.chat.visit import Visit
from bot.store import people, ranks, results
from bot.store.ranks import Earned
from bot.store.results import Result
from bot.views.registry import BOARDS
from games.game import Hint, Outcome, Player

DAILY_FACTOR = 5
GAMES_AT_A_RATE = 3  # games of one kind in a day, after which its points halve
DAY_LIMIT = 400  # points a day from all games but the dailies; the three dailies together earn more


class Award(NamedTuple):
    points: int
    reason: str = ""  # why that is not the game's worth: "daily", "repeated" or "limit"


def rate(worth: int, kind: str, daily: bool, earlier: Sequence[Earned]) -> Award:
    """What a game earns after the `earlier` ones that earned points that day.

    A daily comes in many languages, so only the first of its kind counts as one.
    """
    dailies, repeats, total = set(), 0, 0
    for game in earlier:
        its_kind = BOARDS[game.board].game.kind
        if slots.mode_of(game.slot) is Mode.DAILY and its_kind not in dailies:
            dailies.add(its_kind)
        else:
            repeats, total = repeats + (its_kind == kind), total + game.points
    if daily and kind not in dailies:
        return Award(worth * DAILY_FACTOR, "daily")
    points = -(-worth // 2 ** (repeats // GAMES_AT_A_RATE))  # rounded up
    if points > (room := max(0, DAY_LIMIT - total)):
        return Award(room, "limit")
    return Award(points, "repeated" if points < worth else "")


def day_of(visit: Visit, session: Session) -> date:
    return session.daily.day if session.daily and session.mode is Mode.DAILY else visit.server_date()


async def rate_for(visit: Visit, session: Session, player: Player, worth: int) -> Award:
    if not worth:
        return Award(0)
    record = session.record
    today = await ranks.earned_on(visit.db, player, day_of(visit, session))
    earlier = list(takewhile(lambda game: game.game != record.id, today))
    return rate(worth, record.kind, session.mode is Mode.DAILY, earlier)


def _winners(session: Session, outcome: Outcome) -> Sequence[Player]:
    if not outcome.won:
        return ()
    if not session.shared:
        return (session.record.owner,)
    return (session.moves[-1].by,) if outcome.winners is None else outcome.winners


def unscored_reason(session: Session) -> str:
    return session.terms.unscored or ("practice" if session.game.practice(session.state) else "")


async def credited_chat(visit: Visit, session: Session) -> int:
    """The group that the game counts for, which may have become a supergroup since the deal."""
    credit = session.terms.credit
    if not credit or credit == session.record.chat:
        return credit
    group = await people.group(visit.db, credit)
    return (group and group.moved_to) or credit


async def score(visit: Visit, session: Session) -> list[Result]:
    """Record a result for each player. They are not committed yet, so the last screen adds them itself."""
    game, terms, record, notes = session.game, session.terms, session.record, session.notes
    if not game.scored:
        return []
    ranked = not unscored_reason(session)
    worth = game.points(session.state, notes.hints, record.owner) if ranked else {}
    outcome = session.outcome or game.forfeit(session.state)
    players = session.movers if session.shared else [record.owner]
    winners = _winners(session, outcome)
    credit = await credited_chat(visit, session) if ranked else 0
    is_reported = terms.watched or session.mode is Mode.PRACTICE
    rows = [
        Result(
            game=record.id,
            player=player,
            board=game.ranking(session.state),
            slot=record.slot,
            day=day_of(visit, session).isoformat(),
            chat=credit,
            everywhere=terms.everywhere and ranked,
            points=(await rate_for(visit, session, player, worth.get(player, 0))).points,
            high_score=game.ranked_score(session.state) if game.high_score else None,
            won=player in winners,
            measure=None if session.shared else outcome.measure,
            hints=notes.hints.get(player, 0),
            word=terms.secret if is_reported else "",
            word_list=terms.word_list if is_reported else None,
            finished=visit.now,
            seconds=session.seconds(visit.now),
            wrong_words=outcome.wrong_words if is_reported else None,
        )
        for player in players
        if not is_anonymous(player)
    ]
    for row in rows:
        results.record(visit.changes, row)
    notes.points = {row.player: row.points for row in rows}
    return rows


def _facts(hint: Hint) -> list[int]:
    """Keys for `Notes.paid` that stand for what a hint tells.

    With them the same hint is free at another position, as after a pencil mark.
    """
    facts = hint.data.get("tells", [f"{move.action} {move.numbers}" for move in hint.moves])
    # Negative, so that they cannot clash with a position's key.
    return [~zlib.crc32(fact.encode()) for fact in facts]


def is_charged(session: Session, hint: Hint | None, stage: int) -> bool:
    """Whether opening this stage of a hint is paid for.

    Undoing a move never makes a hint cost twice. A hint that is not computed yet (None) is assumed to cost.
    """
    paid = session.notes.paid
    if stage <= paid.get(session.position, 0):
        return False
    if hint is None or hint.charged is None:
        return hint is None or stage <= hint.stages
    return stage <= hint.charged and stage > min((paid.get(fact, 0) for fact in _facts(hint)), default=0)


def pay_for_hint(session: Session, player: Player, hint: Hint, stage: int) -> None:
    paid, keys = session.notes.paid, [session.position]
    if is_charged(session, hint, stage):
        session.charge(player, 1)
        keys += [] if hint.charged is None else _facts(hint)
    paid.update({key: max(stage, paid.get(key, 0)) for key in keys})
