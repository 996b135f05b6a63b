"""python-telegram-bot's Application, with an async handler for each route of the chat layer."""

import asyncio
from dataclasses import dataclass
from functools import partial
from typing import Any

from telegram import Bot, BotCommand, BotCommandScopeAllGroupChats, BotCommandScopeDefault
from telegram.ext import Application, BaseHandler, CallbackContext

from bot.chat.commands import COMMANDS, ROUTES, route_of
from bot.chat.events import Event
from bot.chat.replies import Effects
from bot.chat.services import Services
from bot.chat.serving import serve
from bot.chat.visit import Handler
from bot.locales import LANGUAGES, Translator

Context = CallbackContext[Any, Any, Any, Any]
App = Application[Any, Any, Any, Any, Any, Any]


@dataclass(slots=True)
class Incoming:
    """An event on its way through the Application, which returns nothing and swallows exceptions."""

    event: Event
    route: str
    effects: Effects | None = None
    error: Exception | None = None


class RouteHandler(BaseHandler[Incoming, Context, None]):
    """PTB's CommandHandler would ignore captions and menu buttons, which carry commands too."""

    def __init__(self, route: str, services: Services, handler: Handler) -> None:
        super().__init__(partial(_run, services, handler))
        self._route = route

    def check_update(self, update: object) -> bool:
        return isinstance(update, Incoming) and update.route == self._route


async def _run(services: Services, handler: Handler, incoming: Incoming, _context: Context) -> None:
    incoming.effects = await serve(services, incoming.event, handler)


async def _keep_error(incoming: object, context: Context) -> None:
    if isinstance(incoming, Incoming):
        incoming.error = context.error


def make_application(bot: Bot, services: Services) -> App:
    application = Application.builder().bot(bot).updater(None).job_queue(None).build()
    application.add_handlers([RouteHandler(route, services, handler) for route, handler in ROUTES.items()])
    application.add_error_handler(_keep_error)
    return application


async def dispatch(application: App, event: Event) -> Effects:
    incoming = Incoming(event, route_of(event))
    await application.process_update(incoming)
    if incoming.effects is None:
        raise incoming.error or LookupError(f"no handler for {incoming.route}")
    return incoming.effects


async def register_menu(bot: Bot, language: str) -> None:
    # In a thread, since reading would hold up moves; and not cached, since nobody may speak the language.
    t = await asyncio.to_thread(Translator, language)
    for scope, in_group in ((BotCommandScopeDefault(), False), (BotCommandScopeAllGroupChats(), True)):
        listed = (c for c in COMMANDS.values() if (c.in_group_menu if in_group else c.in_private_menu))
        menu = [BotCommand(command.name, command.summary(t)) for command in listed]
        await bot.set_my_commands(menu, scope, language_code=None if language == LANGUAGES[0] else language)
