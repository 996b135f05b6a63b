"""Setting a friend a word, by a link that does not reveal it."""

import html

from bot.chat.handlers import challenge_results
from bot.chat.handlers.menu import back
from bot.chat.play import frame, slots, starting
from bot.chat.play.session import Session, encode_setup
from bot.chat.play.sources import Source
from bot.chat.play.standings import name_of
from bot.chat.play.terms import Terms
from bot.chat.replies import Button, Buttons, Declined, Reply, share_url
from bot.chat.visit import Visit
from bot.locales import Translator, translator
from bot.store import challenges, dailies, games, people, results
from bot.store.challenges import Challenge
from bot.store.upkeep.retention import CHALLENGE_DAYS, DAY
from bot.views.parts import spelt
from bot.views.registry import CHALLENGES, VIEWS
from bot.views.view import rows
from games.game import Options, Refusal
from games.words.alphabet import fold
from games.words.languages import record as language_record
from games.words.shipped import ALPHABETS, LANGUAGES, shipped

LINK = "challenge"
LENGTHS = range(3, 21)
MAX_KEPT = 200  # for each sender
_LISTED = 5
_OFFERED = (5, 5, 5, 5, 6, 7)  # lengths of the words to choose from
_NEW, _BACK = "new", "back"


async def challenge(visit: Visit) -> None:
    t, words = visit.t, visit.words
    if visit.group:
        link = visit.services.platform.link(LINK)
        raise Declined(t("challenge.private_only"), [[Button(t.plain("challenge.open_private"), url=link)]])
    pressed = visit.event.pressed
    match words:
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
        case [word] if not pressed:
            await _create(visit, word, _language_of(visit, word, [visit.word_language, *LANGUAGES]))
        case _:
            raise Declined(t("challenge.one_word"))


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
    """One try at a word, of whichever kind: the first would give the second away."""
    slot, player = slots.for_challenge(found.token), visit.player.id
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
    sections = [t("challenge.how"), *[await challenge_results.section(visit, each) for each in sent]]
    last = [
        Button(t.plain("challenge.other_words"), "/challenge" if report else f"/challenge {_NEW}"),
        back(visit),
    ]
    visit.show("\n\n".join(sections), [*rows(buttons, 3), last])


async def _last_rival(visit: Visit) -> Challenge | None:
    """The challenge that the player finished last, within a day, unless they have answered it."""
    played = await results.last_in(visit.db, visit.player.id, slots.CHALLENGE, visit.now - DAY)
    if played is None or played.slot in await dailies.tries_of(visit.db, visit.player.id):
        return None
    found = await challenges.get(visit.db, slots.challenge_of(played.slot) or "")
    return found if found and found.sender != visit.player.id else None


async def _send_back(visit: Visit, own: Challenge) -> None:
    """The bot writes to a player only in answer to their own challenge, and once for each friend."""
    db, rival = visit.db, await _last_rival(visit)
    profile = await people.profile(db, rival.sender) if rival else None
    if not (rival and profile and own.sender == visit.player.id):
        raise Declined(visit.t("challenge.use_the_link"))
    dailies.spend_try(db, visit.changes, visit.player.id, slots.for_challenge(rival.token), visit.now)
    text, buttons = await _invitation(visit, own, translator(profile.language or profile.spoken))
    visit.say(visit.t("challenge.sent_back", name=profile.name))
    visit.effects.replies.append(Reply(profile.id, text, buttons))
