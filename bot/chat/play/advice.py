"""What a solver tells a player: a hint during a game, and a review after it."""

import asyncio
from dataclasses import replace
from typing import Any
from weakref import WeakValueDictionary

from bot.chat.play import frame, scoring
from bot.chat.play.playing import check_quota, conclude, lexicon_of, make, refuse
from bot.chat.play.session import Session
from bot.chat.replies import Declined
from bot.chat.visit import Visit
from bot.store import openers
from bot.store.changes import Changes
from games.game import AnyGame, Data, Refusal
from games.words.lexicon import Lexicon

# A lock for each opener that is being found.
_finding: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()


async def hint(visit: Visit, session: Session) -> None:
    notes, position, player = session.notes, session.position, visit.player.id
    if not session.game.has_hints:
        raise refuse(visit, session.view, Refusal("no_hints"))
    if session.terms.unaided:
        raise Declined(visit.t("game.unaided"))
    check_quota(visit, session)
    found, stage = session.open_hint
    if found and stage == found.stages:
        await conclude(visit, session, notice="game.no_more_hints")
        return
    if session.shared and notes.hints.get(player):
        raise Declined(visit.t("game.one_hint_each"))
    if found is None:
        answer = await visit.compute(session.game.hint, session.state, await lexicon_of(visit, session))
        if isinstance(answer, Refusal):
            raise refuse(visit, session.view, answer)
        found = answer
    stage += 1
    scoring.pay_for_hint(session, player, found, stage)
    if stage == found.stages:
        await make(visit, session, (replace(move, by=player) for move in found.moves))
    notes.hint, notes.hinted, notes.stage, notes.cursor = found, position, stage, ""
    await conclude(visit, session)


async def send_review(visit: Visit, session: Session) -> None:
    if session.terms.unaided:
        raise Declined(visit.t("game.unaided"))
    game, state, words = session.game, session.state, await lexicon_of(visit, session)
    data: Data | None
    if game.has_opener:
        data = await visit.compute(game.review, state, words, await _opener(visit, game, state, words))
    else:
        data = await visit.compute(game.review, state, words)
    if data is None:
        raise Declined(visit.t("commands.review.no_game"))
    scene = await frame.scene_of(visit, session)
    text = f"{scene.t('game.review_title')}\n\n{session.view.review(scene, data)}"
    visit.say(text, merge=f"review:{session.record.id}")


async def _opener(visit: Visit, game: AnyGame, state: Any, words: Lexicon) -> str:
    """The solver's first move for this game's review, which takes seconds to find.

    The first player to need it finds and stores it, while others wait here and hold no worker.
    """
    name = game.opener_name(state, words)
    async with _finding.setdefault(name, asyncio.Lock()):
        opener = await openers.get(visit.db, name)
        if opener is None:
            opener, changes = await visit.compute(game.opener, state, words), Changes()
            openers.save(changes, name, opener, visit.now)
            await visit.db.commit(changes)
        return opener
