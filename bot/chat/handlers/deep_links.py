"""Where `/start PAYLOAD` leads."""

from dataclasses import replace

from bot.chat.handlers import (
    challenge,
    classes,
    daily,
    friends,
    lists,
    membership,
    menu,
    study,
    together,
    words,
)
from bot.chat.handlers.words import private
from bot.chat.options import group_id, read_game_request
from bot.chat.play import ending, frame, starting
from bot.chat.play.frame import PLAY_LINK
from bot.chat.visit import Visit
from bot.store import results
from bot.views.registry import VIEWS
from games.words.shipped import LANGUAGES


async def start(visit: Visit) -> None:
    if visit.group and visit.words == [ending.ADD_LINK]:
        await membership.welcome(visit)
        return
    match [] if visit.group else visit.event.text.strip().lower().split("_"):
        case [str(word), kind, chat, size, level, lexicon] if word == PLAY_LINK and kind in VIEWS:
            source = lexicon if lexicon in LANGUAGES or not lexicon else f"list=#{lexicon}"
            options = [option for option in (size, level, source, f"for={chat}") if option]
            await starting.start(visit, VIEWS[kind], read_game_request(visit, VIEWS[kind].game, options))
        case [results.DAILY, kind, chat, *more]:
            visit.event = replace(visit.event, text=" ".join([kind, *more, f"for={chat}" * (chat != "0")]))
            await daily.daily(visit)
        case [private.LINK, chat] if group_id(chat):
            visit.event = replace(visit.event, text=f"for={chat}")
            await words.words(visit)
        case [private.LINK]:
            visit.event = replace(visit.event, text="")
            await words.words(visit)
        case [frame.SET_LINK, *fields]:
            await together.follow_link(visit, fields)
        case [menu.LINK, chat] if group := group_id(chat):
            await menu.own_games(visit, group)
        case [menu.MORE, *chat]:
            menu.more(visit, group_id("".join(chat)) or 0)
        case [ending.LEVELS_LINK, kind, *chat] if kind in VIEWS and VIEWS[kind].remembers_level:
            menu.levels(visit, VIEWS[kind], group_id("".join(chat)) or 0)
        case [friends.LINK]:
            await friends.friends(visit)
        case [challenge.LINK]:
            visit.event = replace(visit.event, text="")
            await challenge.challenge(visit)
        case [challenge.LINK, token]:
            await challenge.follow_link(visit, token)
        case [lists.LINK, token]:
            if not await classes.follow_link(visit, token):
                await lists.follow_link(visit, token)
        case [study.LINK, *chosen]:
            visit.event = replace(visit.event, text="".join(f"#{each}" for each in chosen))
            await study.command(visit)
        case _:
            await menu.menu(visit)
