"""Setting a friend a word, by a link that does not reveal it, and telling the sender how they did."""

import html

from bot.chat.events import NEW_MESSAGE
from bot.chat.handlers.menu import back
from bot.chat.options import LANGUAGE_WORDS
from bot.chat.play import cards, frame, slots, starting
from bot.chat.play.session import Session, Terms, encode_setup
from bot.chat.play.slots import Mode
from bot.chat.play.sources import Source
from bot.chat.play.standings import name_of
from bot.chat.replies import Button, Buttons, Declined, Reply, share_url
from bot.chat.visit import Visit
from bot.locales import Html, Translator, translator
from bot.store import challenges, dailies, games, people, results
from bot.store.challenges import Challenge
from bot.store.results import Result
from bot.store.upkeep.retention import CHALLENGE_DAYS, DAY
from bot.views.parts import spelt, upright
from bot.views.registry import CHALLENGES, VIEWS
from bot.views.view import rows
from games.game import Options, Refusal
from games.words.alphabet import fold
from games.words.languages import record as language_record
from games.words.shipped import ALPHABETS, LANGUAGES, shipped

LINK = "challenge"
LENGTHS = range(3, 21)
MAX_KEPT = 200  # challenges stored for one sender
_LISTED = 5
_OFFERED = (5, 5, 5, 5, 6, 7)  # lengths of the words to choose from
_NEW, _BACK = "new", "back"

_FRIENDS_LISTED, _FRIENDS_ON_A_CARD = 10, 40
# Seconds; a friend's result within this time edits the last message, and does not send another.
_NEWS_AGAIN = 3600


async def challenge(visit: Visit) -> None:
    t, words = visit.t, visit.words
    if visit.group:
        link = visit.services.platform.link(LINK)
        raise Declined(t("challenge.private_only"), [[Button(t.plain("challenge.open_private"), url=link)]])
    pressed = visit.event.pressed
    # The word keeps its capitals, since only its language can say what I is in lower case.
    match visit.event.text.split()[:1] + words[1:]:
        case []:
            await _begin(visit, report=True)
        case [word] if pressed and word == _NEW:
            await _begin(visit, report=False)
        case [token, kind] if pressed and kind in CHALLENGES:
            await _play(visit, await _find(visit, token), kind)
        case [token, action] if pressed and action == _BACK:
            await _send_back(visit, await _find(visit, token))
        case [word, language] if language in LANGUAGES:
            await _create(visit, word, _language_of(visit, word, [language]))
        case [word, name] if code := _named_language(visit, word, name):
            await _create(visit, word, code)
        case [word] if not pressed:
            await _create(visit, word, _language_of(visit, word, [visit.word_language, *LANGUAGES]))
        case _:
            raise Declined(t("challenge.one_word"))


def _named_language(visit: Visit, word: str, name: str) -> str:
    """The language of that name, if it has the word: "nail polish" is a phrase, and no Polish word."""
    code = LANGUAGE_WORDS.meaning(name, visit.languages)
    return code if code in LANGUAGES and shipped(code).accepts(ALPHABETS[code].clean(word)) else ""


def _language_of(visit: Visit, typed: str, codes: list[str]) -> str:
    """The first language that knows the word, or else has its letters."""
    alphabets = [ALPHABETS[code] for code in codes]
    fitting = [each for each in alphabets if not each.strangers(each.clean(typed))]
    fitting.sort(
        key=lambda each: not set(fold(typed, each.language)) <= set(language_record(each.language).letters)
    )
    if not fitting:
        raise Declined(visit.t("challenge.letters"))
    return next(
        (each for each in fitting if shipped(each.language).accepts(each.clean(typed))), fitting[0]
    ).language


async def _create(visit: Visit, typed: str, language: str) -> None:
    t = visit.t
    word = ALPHABETS[language].clean(typed)
    if len(word) not in LENGTHS:
        raise Declined(t("challenge.length", shortest=LENGTHS[0], longest=LENGTHS[-1], count=len(word)))
    if len(await challenges.sent_by(visit.db, visit.player.id)) >= MAX_KEPT:
        raise Declined(t("challenge.too_many", count=MAX_KEPT, days=CHALLENGE_DAYS))
    token = f"{visit.services.entropy.getrandbits(80):020x}"
    challenges.create(visit.changes, Challenge(token, visit.player.id, language, word, visit.now))
    link = visit.services.platform.link(f"{LINK}_{token}")
    share = Button(t.plain("challenge.send"), url=share_url(link, t.plain("challenge.dare", count=len(word))))
    # The word is left out, since people forward this very message.
    dare, lasts = t("challenge.dare", count=len(word)), t("challenge.made", days=CHALLENGE_DAYS)
    text = f"⚔️ {dare}\n{html.escape(link)}\n\n{lasts}"
    if not shipped(language).accepts(word):
        text += f"\n\n{t('challenge.unknown_word')}"
    buttons = [[share, Button(t.plain("challenge.copy"), copy=link)]]
    if rival := await _last_rival(visit):
        label = t.plain("challenge.send_back", name=await name_of(visit, rival.sender, t))
        buttons.insert(0, [Button(label, f"/challenge {token} {_BACK}")])
    visit.say(text, buttons)


async def _find(visit: Visit, token: str) -> Challenge:
    found = await challenges.get(visit.db, token)
    if found is None:
        raise Declined(visit.t("challenge.gone", days=CHALLENGE_DAYS))
    return found


async def follow_link(visit: Visit, token: str) -> None:
    visit.say(*await _invitation(visit, await _find(visit, token), visit.t))


async def _invitation(visit: Visit, found: Challenge, t: Translator) -> tuple[str, Buttons]:
    options, words = Options(secret=found.word), shipped(found.language)
    rng = visit.services.rng()
    kinds = [
        kind for kind in CHALLENGES if not isinstance(VIEWS[kind].game.deal(options, rng, words), Refusal)
    ]
    buttons = [Button(t.plain(f"{kind}.name"), f"/challenge {found.token} {kind}") for kind in kinds]
    name = await name_of(visit, found.sender, t)
    return t("challenge.received", name=name, count=len(found.word)), [buttons]


async def _play(visit: Visit, found: Challenge, kind: str) -> None:
    """Start the challenge as this kind of game.

    A friend gets one try in all, since any game reveals the word.
    """
    slot, player = slots.slot_for(Mode.CHALLENGE, found.token), visit.player.id
    for other in CHALLENGES:
        if await starting.resume(visit, other, slot, player):
            return
    if record := await games.last_ended(visit.db, [player], visit.event.chat, CHALLENGES, slot):
        await frame.show_board(visit, Session(record), notice="challenge.already_played", fresh=True)
        return
    setup, _ = await starting.deal(
        visit, VIEWS[kind], Options(secret=found.word), Source(found.language), player
    )
    terms = Terms(
        language=found.language, secret=found.word, unscored="challenge", unaided=found.sender == player
    )
    await starting.begin(visit, kind, encode_setup(kind, setup), terms, slot=slot)


async def _begin(visit: Visit, report: bool) -> None:
    """Some words to choose from, and how the last challenges went."""
    t, words, rng = visit.t, shipped(visit.word_language), visit.services.rng()
    choices = dict.fromkeys(rng.choice(shelf) for length in _OFFERED if (shelf := words.answers(length)))
    buttons = [
        Button(spelt(words.alphabet, word), f"/challenge {word} {words.alphabet.language}")
        for word in choices
    ]
    sent = (await challenges.sent_by(visit.db, visit.player.id))[:_LISTED] if report else []
    sections = [t("challenge.how"), *[await _results_of(visit, each) for each in sent]]
    last = [
        Button(t.plain("challenge.other_words"), "/challenge" if report else f"/challenge {_NEW}"),
        back(visit),
    ]
    visit.show("\n\n".join(sections), [*rows(buttons, 3), last])


async def _last_rival(visit: Visit) -> Challenge | None:
    """The challenge that the player finished last, within a day, unless they have answered it."""
    played = await results.last_in(visit.db, visit.player.id, Mode.CHALLENGE, visit.now - DAY)
    if played is None or played.slot in await dailies.tries_of(visit.db, visit.player.id):
        return None
    found = await challenges.get(visit.db, slots.name_in(played.slot))
    return found if found and found.sender != visit.player.id else None


async def _send_back(visit: Visit, own: Challenge) -> None:
    """Deliver a challenge to the friend whose own the player has just finished.

    This is allowed once for each challenge played, so nobody can use the bot to pester a stranger.
    """
    db, rival = visit.db, await _last_rival(visit)
    profile = await people.profile(db, rival.sender) if rival else None
    if not (rival and profile and own.sender == visit.player.id):
        raise Declined(visit.t("challenge.use_the_link"))
    dailies.spend_try(
        db, visit.changes, visit.player.id, slots.slot_for(Mode.CHALLENGE, rival.token), visit.now
    )
    text, buttons = await _invitation(visit, own, translator(profile.language or profile.spoken))
    visit.say(visit.t("challenge.sent_back", name=profile.name))
    visit.effects.replies.append(Reply(profile.id, text, buttons))


async def _results_of(visit: Visit, sent: Challenge, limit: int = _FRIENDS_LISTED) -> str:
    t, played = visit.t, await results.in_slots(visit.db, [slots.slot_for(Mode.CHALLENGE, sent.token)], limit)
    lines = [await _result_line(visit, result) for result in played] or [t("challenge.unplayed")]
    return "\n".join([t("challenge.word", word=spelt(ALPHABETS[sent.language], sent.word)), *lines])


async def tell_sender(visit: Visit) -> None:
    if sent := await challenges.get(visit.db, visit.event.text):
        name, text = (
            slots.slot_for(Mode.CHALLENGE, sent.token),
            await _results_of(visit, sent, _FRIENDS_ON_A_CARD),
        )
        buttons = [[Button(visit.t.plain("challenge.another"), f"{NEW_MESSAGE}/challenge new")]]
        await cards.show(visit, name, text, buttons, _NEWS_AGAIN)


async def _result_line(visit: Visit, result: Result) -> str:
    t = visit.t
    name, game = await name_of(visit, result.player, t), t(f"{result.board}.name")
    name = Html(upright(name) + " 💡" * bool(result.hints))
    if result.won and result.measure is not None:
        return t(
            "challenge.won", name=name, game=game, result=t(f"{result.board}.best", measure=result.measure)
        )
    return t("challenge.lost", name=name, game=game)
