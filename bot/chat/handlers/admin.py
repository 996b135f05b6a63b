"""`/admin`: the operator's commands."""

from dataclasses import replace
from functools import partial

from babel.numbers import format_decimal

from bot.chat.handlers.dictionary import reports
from bot.chat.options import group_id, number
from bot.chat.play import finding
from bot.chat.replies import Button, Declined, Reply
from bot.chat.visit import Handler, Visit
from bot.locales import Html, Translator
from bot.store import people
from bot.store.results import EVERYONE
from bot.store.upkeep import health
from bot.views.parts import duration

BIGGEST_GROUPS = 10
_ID_DIGITS = 16


async def admin(visit: Visit) -> None:
    if not visit.is_operator:
        raise Declined(visit.t("admin.operators_only"))
    action = _ACTIONS.get(visit.words[0]) if visit.words else None
    if action is None or len(visit.words) > 2:
        raise Declined(
            visit.t("admin.usage"), [[Button(visit.t.plain("dictionary.reports.button"), "/reports")]]
        )
    await action(visit)


async def _status(visit: Visit) -> None:
    t, db = visit.t, visit.db
    if visit.group:
        raise Declined(t("admin.private_only"))
    counts, disk = await health.counts(db, visit.event.chat), await health.disk(db)
    space = _size(disk.used, t)
    if disk.free is not None:
        space = t("admin.disk.free", used=space, size=_size(disk.free, t))
    figures = {name: format_decimal(count, locale=t.locale) for name, count in counts._asdict().items()}
    sections: list[str] = [t("admin.status", uptime=_uptime(visit), disk=space, **figures)]
    if groups := await health.biggest_groups(db, BIGGEST_GROUPS):
        lines = (t("admin.group", id=str(g.id), title=g.title, players=g.players) for g in groups)
        sections.append("\n".join([t("admin.biggest"), *lines]))
    visit.say("\n\n".join(sections))


def _uptime(visit: Visit) -> str:
    days, minutes = divmod(int(max(0, visit.now - visit.services.started) // 60), 24 * 60)
    rest = duration(minutes * 60, visit.t)
    return visit.t.plain("admin.days", days=days, rest=rest) if days else rest


def _size(size: int, t: Translator) -> Html:
    unit, scale = ("gb", 2**30) if size >= 2**30 else ("mb", 2**20)
    return t(f"admin.disk.{unit}", amount=format_decimal(size / scale, "#,##0.0", locale=t.locale))


async def _player_meant(visit: Visit) -> int:
    """The id that was given, or else the player whose message or board the command replies to."""
    action, *given = visit.words
    if given:
        player = number(given[0], _ID_DIGITS)
    elif visit.event.quoted and visit.event.quoted.author:
        player = visit.event.quoted.author
    else:
        session = await finding.quoted_game(visit)
        player = session.record.owner if session else None
    if player is None or player <= 0:  # a shared board and an anonymous sender's have no one owner
        raise Declined(visit.t("admin.which_player", action=action))
    return player


async def _set_ban(banned: bool, visit: Visit) -> None:
    player = await _player_meant(visit)
    if banned and player in visit.services.policy.admins:
        raise Declined(visit.t("admin.operator_stays"))
    # The hash alone is stored, in the audit too, since a ban outlives /forgetme.
    hashed = visit.db.hashed(player)
    (people.ban if banned else people.unban)(visit.changes, hashed)
    _record(visit, EVERYONE, hashed)
    # The answer reads the bans, which change only with this commit. So a job, which runs after it, answers.
    visit.effects.jobs.append(replace(visit.event, kind="job", text=f"who {player}", quoted=None, file=None))


async def _who(visit: Visit) -> None:
    t, gate, player = visit.t, visit.services.gate, await _player_meant(visit)
    gate.forget_bans()
    state = "banned" if await gate.is_banned(player, visit.now) else "not_banned"
    profile = await people.profile(visit.db, player)
    name = t("admin.player", id=str(player))
    if profile and not visit.group:  # a group is not told the name behind an id
        name = t("admin.named", id=str(player), name=profile.name)
    answer = t(f"admin.{state}", player=name, id=str(player))
    visit.say(answer if profile else f"{answer}\n{t('admin.unknown_player')}")


async def _leave(visit: Visit) -> None:
    t, given = visit.t, visit.words[1:]
    chat = group_id(given[0]) if given else visit.group and visit.group.id
    if chat is None:
        raise Declined(t("admin.which_group"))
    group = await people.group(visit.db, chat)
    if group and group.moved_to:
        chat = group.moved_to
    if chat == visit.event.chat:
        visit.say(t("admin.goodbye"))
    elif group and not visit.group:
        visit.say(t("admin.leaving", title=group.title, id=str(chat)))
    else:  # a bot with PUZZLEBOT_ALLOWED stores no group that it turns away, and can still leave one
        visit.say(t("admin.leaving_by_id", id=str(chat)))
    visit.effects.replies.append(Reply(chat, "", leave=True))
    people.forget_members(visit.changes, chat)
    _record(visit, chat)


def _record(visit: Visit, chat: int, detail: str = "") -> None:
    people.add_to_audit(
        visit.changes, people.AuditEntry(visit.player.id, chat, visit.words[0], detail, visit.now)
    )


_ACTIONS: dict[str, Handler] = {
    "status": _status,
    "ban": partial(_set_ban, True),
    "unban": partial(_set_ban, False),
    "who": _who,
    "reports": reports,
    "leave": _leave,
}
