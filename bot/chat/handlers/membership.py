"""Who is in a group: the bot's welcome, members who leave and return, and those who are dropped."""

from bot.chat.handlers import group_settings, menu, pickers
from bot.chat.options import number
from bot.chat.play import cards, days
from bot.chat.play.standings import upright
from bot.chat.replies import Button, Declined
from bot.chat.visit import Visit
from bot.locales import translator
from bot.store import league, people, ranks, timers
from bot.store.people import SUPERGROUPS, Group
from bot.store.results import OVERALL
from bot.views.view import rows

WELCOME = "welcome"
DROP, RESTORE = "drop", "restore"

_MOVE_WAIT = 5  # seconds in which Telegram tells that a supergroup is a former group
_ROSTER_PAGE = 20
_ID_DIGITS = 16


async def welcome(visit: Visit) -> None:
    """Telegram may tell of the same arrival twice, so the welcome is a card, which is then only edited."""
    await cards.show(visit, WELCOME, *await menu.group_menu(visit, welcome=True))


async def _greet(visit: Visit, group: Group) -> None:
    if group.tidy is None:
        # The defaults for a group that adds the bot. Those that have it already keep the older behaviour.
        people.change_group(visit.changes, group.id, tidy=True, listens=bool(group.listens))
    await welcome(visit)


async def _has_only_moved(visit: Visit) -> bool:
    """A former group that the bot was taken out of has no members, and is welcomed again."""
    db, chat = visit.db, visit.event.chat
    return bool(await people.former_ids(db, [chat]) and await league.roster(db, chat, 0, 1))


async def on_added(visit: Visit) -> None:
    """A group that becomes a supergroup also says that the bot was added, before or after the move."""
    group = visit.group
    # Asked first: the old chat's updates are handled meanwhile, and may commit the move between the two.
    may_be_moving = group and group.id < SUPERGROUPS and await people.may_become(visit.db, group.title)
    if not group or await _has_only_moved(visit):
        return
    if may_be_moving:
        timers.set_for(visit.changes, group.id, WELCOME, visit.now + _MOVE_WAIT, visit.t.language)
    else:
        await _greet(visit, group)


async def on_welcome_due(visit: Visit) -> None:
    if visit.group and not await people.former_ids(visit.db, [visit.group.id]):
        visit.t = translator(visit.group.language or visit.event.text)
        await _greet(visit, visit.group)


async def on_left(visit: Visit) -> None:
    chat, player = visit.event.chat, visit.event.subject
    if chat in await people.groups_of(visit.db, player):
        people.leave(visit.changes, chat, player)
        await cards.redraw_day(visit, days.group_today(visit), [chat])


async def on_joined(visit: Visit) -> None:
    """Only someone who returns is stored. A newcomer becomes a member by using the bot."""
    chat = visit.event.chat
    back = [player for player in map(int, visit.words) if await league.was_absent(visit.db, chat, player)]
    for player in back:
        people.join(visit.changes, chat, player)
    await cards.redraw_day(visit, days.group_today(visit), [chat] if back else [])


async def _is_known_here(visit: Visit, chat: int, player: int) -> bool:
    return (
        chat in await people.groups_of(visit.db, player)
        or await league.was_absent(visit.db, chat, player)
        or await ranks.all_time_score(visit.db, chat, OVERALL, player) > 0
    )


async def drop_or_restore(visit: Visit, group: Group) -> None:
    """`/top drop` and `/top restore`: in reply to a member, or by a key of the list of members."""
    await group_settings.check_rights(visit, group)
    t, (verb, *rest), quoted = visit.t, visit.words, visit.event.quoted
    page = next((number(word[5:]) for word in rest if word.startswith("page=")), None) or 1
    player = (number(rest[0], _ID_DIGITS) if rest else None) or (quoted.author if quoted else 0)
    if not player:
        await _show_roster(visit, group, page, {})
        return
    profile = await people.profile(visit.db, player)
    if not (profile and await _is_known_here(visit, group.id, player)):
        raise Declined(t("league.not_playing"))
    league.set_dropped(visit.changes, group.id, player, verb == DROP)
    await cards.redraw_day(visit, days.group_today(visit), [group.id])
    if visit.event.pressed:
        await _show_roster(visit, group, page, {player: verb == DROP})
    else:
        visit.say(t(f"league.{verb}", name=upright(profile.name)))


async def _show_roster(visit: Visit, group: Group, page: int, uncommitted: dict[int, bool]) -> None:
    found = await league.roster(visit.db, group.id, (page - 1) * _ROSTER_PAGE, _ROSTER_PAGE + 1)
    keys = []
    for player, name, dropped in found[:_ROSTER_PAGE]:
        mark, verb = ("▫️", RESTORE) if uncommitted.get(player, dropped) else ("✅", DROP)
        keys.append(Button(f"{mark} {name}", f"/top {verb} {player} page={page}"))
    earlier = [Button("◀", f"/top {DROP} page={page - 1}")] if page > 1 else []
    later = [Button("▶", f"/top {DROP} page={page + 1}")] if found[_ROSTER_PAGE:] else []
    visit.show(visit.t("league.roster"), [*rows(keys, 2), [*earlier, pickers.to_settings(visit), *later]])
