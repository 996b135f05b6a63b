"""The names of players and leaderboards, and their rows, as every screen shows them."""

from collections import Counter
from collections.abc import Iterable

from bot.chat.visit import Visit
from bot.locales import Translator
from bot.store import people, ranks
from bot.store.ranks import NEIGHBOURS, Standing
from bot.store.results import Result, Table
from bot.views.parts import upright as upright
from bot.views.registry import BOARDS

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def board_name(board: str, t: Translator) -> str:
    if board not in BOARDS:
        return t.plain(f"top.board.{board}")
    kind = BOARDS[board].game.kind
    return t.plain(f"{kind}.name" if board == kind else f"{kind}.ranking.{board}")


async def name_of(visit: Visit, player: int, t: Translator) -> str:
    """The player's name as plain text, not escaped."""
    profile = visit.player if player == visit.player.id else await people.profile(visit.db, player)
    return (profile and profile.name) or t.plain("top.anonymous")


def row(
    visit: Visit, standing: Standing, t: Translator, everyone: bool, extra: str = "", medal: bool = True
) -> str:
    mine = standing.player == visit.player.id
    name = visit.player.name if mine else standing.name
    # Players see their own hidden name in private, so that they can find their row.
    if not name or (everyone and standing.hidden and (visit.group or not mine)):
        name = t.plain("top.anonymous")
    place = (MEDALS.get(standing.rank) if standing.score and medal else None) or ""
    line = f"{standing.rank}. {upright(name)} — {standing.score} {place}".rstrip()
    if extra:
        line += f" {extra}"
    return f"👉 <b>{line}</b>" if mine else line


def rows(visit: Visit, standings: Iterable[Standing], t: Translator, everyone: bool, gain: str = "") -> str:
    return "\n".join(
        row(visit, standing, t, everyone, gain if standing.player == visit.player.id else "")
        for standing in standings
    )


async def after_shared_game(
    visit: Visit, table: Table, fresh: Iterable[Result], t: Translator
) -> tuple[list[Standing], bool]:
    """The rows around the player once several uncommitted results are added, and whether the player moved."""
    before = Counter(await ranks.scores(visit.db, table))
    scores = before + Counter({result.player: result.points for result in fresh})
    order = [player for player, _ in scores.most_common()]
    mine = order.index(visit.player.id)
    around = []
    for player in order[max(0, mine - NEIGHBOURS) : mine + NEIGHBOURS + 1]:
        name = await name_of(visit, player, t)
        around.append(Standing(_rank(scores, player), player, name, False, scores[player]))
    return around, _rank(scores, visit.player.id) != _rank(before, visit.player.id)


def _rank(scores: Counter[int], player: int) -> int:
    return 1 + sum(score > scores[player] for score in scores.values())
