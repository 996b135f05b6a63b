"""A scope's lists, and one list with what can be done to it."""

from zlib import crc32

from bot.chat.events import NEW_MESSAGE
from bot.chat.handlers.menu import back
from bot.chat.handlers.words import private, rights
from bot.chat.handlers.words.editor import Editor
from bot.chat.handlers.words.requests import Request
from bot.chat.play.sources import reference
from bot.chat.replies import Button, Declined
from bot.chat.visit import Visit
from bot.store import people
from bot.store.lists import quotas, wordlists
from bot.store.lists.wordlists import WordList
from bot.store.results import EVERYONE
from bot.views.view import rows
from bot.views.word_report import language_name
from games.words.contents import as_text

MAX_TAPPABLE = 300  # words

_LISTS_A_PAGE = 20
_WORDS_A_PAGE = 30


def button(visit: Visit, name: str, data: str) -> Button:
    return Button(visit.t.plain(f"words.button.{name}"), data)


async def _default_list(visit: Visit, chat: int) -> int | None:
    group = await people.group(visit.db, chat)
    return group.default_list if group else None


async def overview(visit: Visit, editor: Editor, request: Request) -> None:
    t, chat = visit.t, editor.chat
    found, default = await wordlists.of_chats(visit.db, [chat]), await _default_list(visit, chat)
    pages = rows(found, _LISTS_A_PAGE) or [[]]
    page = min(request.page, len(pages))
    lines: list[str]
    if chat == EVERYONE:
        lines = [t("words.overview.everyone")]
    elif editor.personal:
        lines = [t("words.overview.own")]
    else:
        lines = [t("words.overview.group", group=await rights.title_of(visit, chat))]
    for each in pages[page - 1]:
        language = language_name(each.language, t)
        lines.append(t("words.overview.line", name=each.name, count=each.word_count, language=language))
    if not found:
        lines.append(t("words.overview.none"))
    if default and (chosen := await wordlists.get(visit.db, default)):
        lines.append(t("words.overview.default", name=chosen.name))
    if found and chat != EVERYONE:
        used = f"{sum(each.size for each in found) / quotas.MB:.1f}"
        most = quotas.limits_of(chat)
        limits = {"lists": most.lists, "limit": most.group // quotas.MB}
        lines.append(t("words.overview.room", count=len(found), used=used, **limits))
    lines += ["", t("words.overview.how_in_group" if visit.group else "words.overview.how")]
    buttons = rows([Button(each.name, f"/words show {reference(each.id)}") for each in pages[page - 1]], 2)
    if len(pages) > 1:
        buttons.append([Button("▶", f"/words list {page % len(pages) + 1} for={chat}")])
    verbs = () if editor.personal else ("log", "blocked")
    more = [button(visit, verb, f"{NEW_MESSAGE}/words {verb} for={chat}") for verb in verbs]
    more.append(button(visit, "help", f"{NEW_MESSAGE}/words help"))
    if visit.group:
        more.append(private.link_button(visit))
    elif chat == EVERYONE and await people.groups_of(visit.db, visit.player.id):
        more.append(button(visit, "groups", "/words group"))
    visit.show("\n".join(lines), [*buttons, *rows([*more, back(visit)], 2)])


async def card(visit: Visit, editor: Editor, request: Request) -> None:
    t, found = visit.t, await editor.own(request.name)
    name = reference(found.id)
    lines = [
        t("words.card", name=found.name, count=found.word_count, language=language_name(found.language, t))
    ]
    buttons = [
        to_class(visit, found.id),
        button(visit, "play", f"{NEW_MESSAGE}/lists {name}"),
        *(button(visit, verb, f"{NEW_MESSAGE}/words {verb} {name}") for verb in ("report", "export", "link")),
        button(visit, "drop", f"/words drop {name}"),
    ]
    if await editor.earlier(found):
        buttons.append(undo_button(visit, found.id, found.version))
    if found.group:
        if await _default_list(visit, found.chat) == found.id:
            lines.append(t("words.is_default"))
            buttons.append(button(visit, "no_default", f"/words default off for={found.chat}"))
        else:
            buttons.append(button(visit, "default", f"/words default {name}"))
    buttons += [button(visit, "remove", f"/words remove {name}"), to_overview(visit, found.chat)]
    visit.show("\n".join([*lines, "", t("words.card_help", name=found.name)]), rows(buttons, 2))


async def _tappable(visit: Visit, found: WordList) -> dict[str, str]:
    """A short list's headwords, by a mark that fits in a button."""
    if found.word_count > MAX_TAPPABLE:
        return {}
    contents = await wordlists.contents(visit.db, found.version, with_clues=True)
    words: list[str] = []
    for word in as_text(contents).splitlines():
        alike = [each for each in contents.look_up(contents.alphabet.fold(word)) if each.headword == word]
        words += [each.spelling for each in alike] if alike[1:] else [word]  # `der See` and `die See`
    return {f"{crc32(word.encode()):x}": word for word in words}


async def tapped_word(visit: Visit, found: WordList, mark: str) -> str:
    if word := (await _tappable(visit, found)).get(mark):
        return word
    raise Declined(visit.t("words.stale"))


async def words_to_drop(visit: Visit, editor: Editor, request: Request) -> None:
    t, found = visit.t, await editor.own(request.name)
    command, how = f"/words drop {reference(found.id)}", t("words.usage.drop", name=found.name)
    if visit.group:  # the members must not see the words
        visit.show(how, [[private.link_button(visit), to_card(visit, found.id)]])
        return
    words = await _tappable(visit, found)
    pages = rows(
        [Button(word, f"{NEW_MESSAGE}{command} word={mark}") for mark, word in words.items()], _WORDS_A_PAGE
    )
    page = min(request.page, len(pages))
    turn = [Button("▶", f"{command} page={page % len(pages) + 1}")] if len(pages) > 1 else []
    text = f"{t('words.tap_to_drop', name=found.name)}\n{how}" if words else how
    visit.show(text, [*(rows(pages[page - 1], 2) if words else []), [to_card(visit, found.id), *turn]])


def undo_button(visit: Visit, list_id: int, version: int, label: str = "undo") -> Button:
    """A key that undoes the last change.

    It names the version, so that a double tap or an old button undoes nothing else.
    """
    return button(visit, label, f"{NEW_MESSAGE}/words undo {reference(list_id)} v={version:x}")


def to_class(visit: Visit, list_id: int) -> Button:
    return Button(visit.t.plain("class.button.choose"), f"{NEW_MESSAGE}/class for={reference(list_id)}")


def to_card(visit: Visit, list_id: int, prefix: str = "") -> Button:
    return button(visit, "manage", f"{prefix}/words show {reference(list_id)}")


def to_overview(visit: Visit, chat: int) -> Button:
    return button(visit, "lists", f"/words for={chat}")
