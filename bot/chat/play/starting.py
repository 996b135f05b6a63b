"""Starting a game, unless it is open already, or a group forbids it, or it copies a scored puzzle."""

from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from typing import Any, NamedTuple

from bot.chat.events import is_anonymous
from bot.chat.options import GameRequest, WrongOption, read_game_request
from bot.chat.play import cards, days, frame, slots, sources
from bot.chat.play.playing import END_OF_DAY, conclude, let_game_respond, refuse
from bot.chat.play.session import Session, Terms, encode_setup, encode_terms
from bot.chat.play.slots import Mode
from bot.chat.play.sources import Source, blocked_words, reference, source_for
from bot.chat.replies import Button, Buttons, Declined
from bot.chat.visit import Visit
from bot.store import dailies, decks, games, people, results, timers
from bot.store.games import Record
from bot.store.ids import new_id
from bot.views.view import AnyView
from games.dealing import Draw, draw
from games.game import AnyGame, Options, Refusal

MIN_SCORED_POOL = 50
MAX_OPEN_GAMES = 100
_MOST_OPTIONS = 8  # words of a command among which a list's name may begin
_QUICK_LIST = 20_000  # words; a pool of a longer list is gathered in a worker


async def start_command(view: AnyView, visit: Visit) -> None:
    await start(visit, view, await typed_request(visit, view.game))


async def typed_request(visit: Visit, game: AnyGame) -> GameRequest:
    words = await sources.words_with_name(visit) if "list=" in visit.event.text.lower() else visit.words
    try:
        return read_game_request(visit, game, words)
    except WrongOption:
        if game.uses_words and game.takes_lists and (named := await _with_bare_list(visit, game, words)):
            return named
        raise


async def _with_bare_list(visit: Visit, game: AnyGame, words: list[str]) -> GameRequest | None:
    """The request, if its one wrong option is a list's name without `list=`."""
    names = {each.name for each in await sources.visible_lists(visit)}
    for index in range(min(len(words), _MOST_OPTIONS)):
        name, *rest = sources.join_name(words[index:], names)
        if sources.plain_name(name) in names:
            with suppress(WrongOption):
                return read_game_request(visit, game, [*words[:index], f"list={name}", *rest])
    return None


async def start(visit: Visit, view: AnyView, choice: GameRequest) -> None:
    game, t = view.game, visit.t
    if choice.shared and not visit.group:
        raise Declined(t("start.group_only"))
    if choice.level in game.private_levels and visit.group:
        link = frame.private_link(visit, game.kind, choice)
        raise Declined(t("start.private_only"), [[Button(t.plain("game.in_private"), url=link)]])
    if visit.group and game.always_shared:
        choice = replace(choice, shared=True)
    owner, slot, ends = visit.event.chat if choice.shared else visit.player.id, str(Mode.FREE), 0.0
    if visit.group and choice.shared and game.group_daily:
        slot = slots.slot_for(Mode.GROUP_DAY, days.group_today(visit))
        ends = days.next_time("00:00", days.zone_of(visit, visit.group.timezone), visit.now)
        if await _show_days_board(visit, game.kind, slot):
            return
    if view.menu_level:
        slot = await _slot_of_variant(visit, view, choice, owner)
    if await resume(visit, game.kind, slot, owner):
        return
    if view.remembers_level:
        choice = _with_last_level(visit, game.kind, choice)
    source = await source_for(visit, game, choice)
    credit = source.group or await credited_group(visit, choice.credit)
    setup, drawn = await deal(visit, view, choice.options, source, owner, credit)
    sources.attend(visit, source)
    again = replace(
        choice,
        language="" if source.word_list else source.language,
        word_list=reference(source.word_list.id) if source.word_list else "",
        credit=0 if visit.group or source.group else credit,
    )
    terms = Terms(
        again=again.command(game.kind),
        language=source.language,
        word_list=source.word_list.id if source.word_list else None,
        list_name=source.word_list.name if source.word_list else "",
        secret=drawn.secret if drawn else "",
        credit=credit,
        everywhere=not choice.shared and not source.group,
        unscored=_why_unscored(source, drawn),
        watched=source.watched,
        identity=await identity_of(visit, game, setup),
        screen_language=t.language if choice.shared else "",
        ends=ends,
    )
    stored = encode_setup(game.kind, setup)
    await begin(visit, game.kind, stored, terms, slot=slot, owner=owner, version=source.version)


async def _slot_of_variant(visit: Visit, view: AnyView, choice: GameRequest, owner: int) -> str:
    """A game that has two keys in the menu can be open once for each. A bare command goes on with either."""
    here = (visit.event.chat, visit.event.topic, view.game.kind, Mode.FREE)
    taken = set()
    for record in await games.open_games(visit.db, owner):
        if (record.chat, record.topic, record.kind, slots.mode_of(record.slot)) == here:
            is_same = (view.menu_level in Session(record).terms.again.split()) == (
                choice.level == view.menu_level
            )
            if is_same or not (choice.level or choice.size):
                return record.slot
            taken.add(record.slot)
    return slots.SECOND if Mode.FREE in taken else str(Mode.FREE)


def _why_unscored(source: Source, drawn: Draw | None) -> str:
    if source.personal:
        return "own_list"
    return "small_pool" if drawn and drawn.pool_size < MIN_SCORED_POOL else ""


async def _show_days_board(visit: Visit, kind: str, slot: str) -> bool:
    """Whether the group has finished today's board, or plays it in another topic. Either way it is told."""
    chat = visit.event.chat
    if finished := await games.last_ended(visit.db, [chat], chat, [kind], slot):
        await _check_not_just_shown(visit, finished)
        await frame.show_board(visit, Session(finished), fresh=True, replacing=True)
        return True
    for record in await games.open_games(visit.db, chat):
        if (record.kind, record.slot) == (kind, slot) and record.topic != visit.event.topic:
            raise Declined(*_in_topic(visit, record.topic))
    return False


async def _check_not_just_shown(visit: Visit, record: Record) -> None:
    """Taps on a group's menu must not each post its board again."""
    if visit.event.pressed and record.owner == record.chat < 0:
        is_new = visit.now - Session(record).terms.started < cards.SCROLLED_AWAY
        if is_new or not await cards.note_once(visit, f"board:{record.id}", cards.SCROLLED_AWAY):
            raise Declined(visit.t("league.board_above"))


def last_levels(visit: Visit) -> dict[str, str]:
    return dict(pair.split("=") for pair in visit.player.levels.split())


def _with_last_level(visit: Visit, kind: str, choice: GameRequest) -> GameRequest:
    levels = last_levels(visit)
    if choice.level and choice.level != levels.get(kind):
        pairs = " ".join(map("=".join, (levels | {kind: choice.level}).items()))
        people.change_player(visit.changes, visit.player.id, levels=pairs)
    return replace(choice, level=choice.level or levels.get(kind))


async def resume(visit: Visit, kind: str, slot: str, owner: int, credit: int = 0) -> bool:
    """Show the game that is already open in this slot, since dealing another would let a player dodge a loss.

    Returns True if nothing is to be dealt, also where the group forbids the game.
    """
    records = await games.open_games(visit.db, owner)
    wanted = (visit.event.chat, visit.event.topic, kind, slot)
    for record in records:
        if (record.chat, record.topic, record.kind, record.slot) == wanted:
            await _check_not_just_shown(visit, record)
            notice = "start.shared_open" if owner == visit.event.chat < 0 else "start.already_open"
            session = Session(record)
            if credit and not session.terms.credit:
                session = Session(record._replace(terms=encode_terms(replace(session.terms, credit=credit))))
            # The day's board is not in the way of another: it is what was asked for.
            await conclude(visit, session, "" if session.mode is Mode.GROUP_DAY else notice, fresh=True)
            return True
    if sum(record.chat == visit.event.chat for record in records) >= MAX_OPEN_GAMES:
        raise Declined(visit.t("start.too_many", count=MAX_OPEN_GAMES))
    return await forbid(visit, kind)


async def credited_group(visit: Visit, asked: int) -> int:
    """The group that a game counts for: the one it is played in, or the one whose link led here."""
    if visit.group:
        return visit.group.id
    group = await people.group(visit.db, asked) if asked else None
    chat = group and (group.moved_to or group.id)
    if not chat or not await visit.belongs_to(chat):
        return 0
    people.join(visit.changes, chat, visit.player.id, visit.day_began())
    return chat


async def deal(
    visit: Visit, view: AnyView, options: Options, source: Source, owner: int, credit: int = 0
) -> tuple[Any, Draw | None]:
    game, rng = view.game, visit.services.rng()
    words = await visit.services.library.lexicon(source.language, source.version)
    if source.word_list and not game.cards:
        sources.check_playable(visit, source.word_list, words)
    drawn = None
    if game.uses_words and not options.secret:
        deck = f"{game.kind}:{source.word_list.id if source.word_list else source.language}"
        dealt = await decks.dealt(visit.db, owner, deck)
        blocked = await blocked_words(visit, source, credit)
        slow = game.slow_deal or (source.word_list is not None and source.word_list.word_count > _QUICK_LIST)
        options = replace(options, blocked=frozenset(blocked))
        answer: Draw | Refusal | None
        if game.cards:
            options, answer = await sources.with_cards(visit, game, options, source, dealt)
        else:
            answer = await visit.compute_if(slow, draw, game, options, words, dealt, blocked, rng)
        if isinstance(answer, Refusal):
            raise refuse(visit, view, answer)
        if drawn := answer:
            decks.save(visit.changes, owner, deck, drawn.dealt)
            options = replace(options, secret=drawn.secret)
            if source.version and drawn.secret:
                options = await sources.with_entry(visit, source.version, options)
    setup = await visit.compute_if(game.slow_deal and not options.secret, game.deal, options, rng, words)
    if isinstance(setup, Refusal):
        raise refuse(visit, view, setup)
    return setup, drawn


async def identity_of(visit: Visit, game: AnyGame, setup: Any) -> str:
    return await visit.compute(game.identity, setup) if game.reads_puzzles else ""


async def begin(
    visit: Visit,
    kind: str,
    setup: str,
    terms: Terms,
    *,
    slot: str = Mode.FREE,
    owner: int | None = None,
    version: int | None = None,
    setter: int = 0,
) -> None:
    """Store a dealt game and show its first board."""
    event, owner = visit.event, owner or visit.player.id
    terms = replace(terms, started=visit.now)
    if is_anonymous(owner):
        terms = replace(terms, unscored="anonymous")
    record = Record(
        id=new_id(),
        chat=event.chat,
        topic=event.topic,
        owner=owner,
        kind=kind,
        slot=slot,
        revision=0,
        terms=encode_terms(terms),
        setup=setup,
        moves="",
        notes="{}",
        word_version=version,
        ticking=False,
        touched=visit.now,
        ended=None,
    )
    session = Session(record)
    if session.shared:
        session.notes.moved, session.notes.setter = visit.now, setter
    if terms.ends:
        timers.set_for(visit.changes, event.chat, timers.deadline_name(record.id, END_OF_DAY), terms.ends)
    await let_game_respond(visit, session)
    await conclude(visit, session, fresh=True)


def is_on(visit: Visit, kind: str) -> bool:
    group = visit.group
    return group is None or group.games is None or kind in group.games.split()


def _in_topic(visit: Visit, topic: int) -> tuple[str, Buttons]:
    url = f"https://t.me/c/{people.SUPERGROUPS - visit.event.chat}/{topic or 1}"
    return visit.t("group.other_topic"), [[Button(visit.t.plain("group.go_there"), url=url)]]


async def forbid(visit: Visit, kind: str = "") -> bool:
    """Whether the group's settings forbid a new game here.

    If so it says why, in one message that is edited when many try.
    """
    t, event, group = visit.t, visit.event, visit.group
    if group and group.topic not in (None, event.topic):
        text, buttons = _in_topic(visit, group.topic or 0)
    elif kind and not is_on(visit, kind):
        text, buttons = t("group.game_off", game=t(f"{kind}.name")), []
    else:
        return False
    if event.pressed:
        raise Declined(text)
    await cards.show(visit, f"forbidden:{event.topic}:{'' if buttons else kind}", text, buttons)
    return True


class Original(NamedTuple):
    setup: str
    identity: str
    session: Session | None  # None for a daily that the player has yet to begin


async def originals(visit: Visit, kind: str) -> list[Original]:
    """The puzzles of this kind that the player could still earn points for.

    Hints on a pasted copy of one would be free, so a copy leads back to its original.
    """
    sessions = [Session(record) for record in await games.open_games(visit.db, visit.player.id)]
    found = [
        Original(session.record.setup, session.terms.identity, session)
        for session in sessions
        if session.game.kind == kind and not session.terms.unscored
    ]
    # In a group, a daily that this player has finished is still a spoiler for the others.
    finished = (
        () if visit.group else {row.slot for row in await results.dailies_of(visit.db, [visit.player.id])}
    )
    # Somewhere it is still the day before yesterday, and the player may set that time zone.
    for daily in await dailies.since(visit.db, visit.server_date() - timedelta(days=2)):
        if (slot := slots.daily_of(daily.slot)) and slot.kind == kind and daily.slot not in finished:
            found.append(Original(daily.setup, daily.identity, None))
    return found


async def lead_back(visit: Visit, kind: str, original: Original) -> None:
    session, t = original.session, visit.t
    if session is None:
        raise Declined(t("own.is_daily"), [[Button(t.plain(f"daily.button.{kind}"), f"/daily {kind}")]])
    if (session.record.chat, session.record.topic) != (visit.event.chat, visit.event.topic):
        raise Declined(t("own.copy_elsewhere"))
    await conclude(visit, session, notice="own.copy", fresh=True)
