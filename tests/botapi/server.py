"""The HTTP server, and the handle that a test holds."""

import asyncio
import itertools
import socket
from collections import Counter
from dataclasses import dataclass

from aiohttp import web

from tests.botapi.chats import File
from tests.botapi.errors import ApiError
from tests.botapi.faults import Fault, Faults
from tests.botapi.methods import MAX_DOWNLOAD, METHODS
from tests.botapi.params import Params, check_names, read_params
from tests.botapi.people import Group, User
from tests.botapi.updates import Updates, is_loopback

HOST = "127.0.0.1"
MAX_UPLOAD = 50 * 2**20
NAMES = {name.lower(): name for name in METHODS}
NO_FAULT = Fault()


async def until(condition, within=15):
    """Wait for a function to give something true, and return that."""
    deadline = asyncio.get_running_loop().time() + within
    while not (result := condition()):
        assert asyncio.get_running_loop().time() < deadline, f"still false after {within} s"
        await asyncio.sleep(0.01)
    return result


@dataclass(slots=True)
class Call:
    method: str
    params: Params
    error: ApiError | None = None


class BotApi:
    def __init__(self, *, flood=None, patience=15, record=True):
        self.token = "7000000001:AAtest-token_for_a_loopback_server000"
        self.username = "puzzle_test_bot"
        self.bot = {"id": 7000000001, "is_bot": True, "first_name": "Puzzles", "username": self.username}
        self.flood = flood  # a `Flood`, or None for no limits
        self.patience = patience  # seconds that people wait for the bot
        self.holds_polls = True  # else an empty answer comes at once
        self.serves_files = True  # the self-hosted server does not
        self.local_folder = None  # where it keeps files with --local, and names them by their paths
        self.faults = Faults()
        self.updates = Updates()
        self.users, self.chats, self.files, self.presses = {}, {}, {}, {}
        self.commands = {}  # (scope or chat id, language or "") -> {command: description}
        self.descriptions, self.short_descriptions = {}, {}  # by language, or ""
        self.counts = Counter()  # of calls, by method
        self.calls = []  # all of them, if recorded
        self.errors = []  # those that failed, for whatever reason
        self.port = 0
        self._record = record
        self._ids = itertools.count(5_000_000_001)  # past 32 bits, as real ones are
        self._socket = self._runner = None

    @property
    def url(self):
        return f"http://{HOST}:{self.port}"

    @property
    def refused(self):
        """The failed calls that were the bot's own fault."""
        return [call for call in self.errors if call.error.blame]

    @property
    def unanswered(self):
        return [press for press in self.presses.values() if not press.expired]

    def user(self, name="Ann", *, language="en", id=None, **profile):
        profile |= {"id": id or self.new_id(), "is_bot": False, "first_name": name}
        user = User(self, profile | ({"language_code": language} if language else {}))
        self.users[user.id] = user
        return user

    def group(self, title="Club", *, admins=(), privacy=True, forum=False, basic=False):
        """A supergroup that the bot is in, or with `basic` a group that can be upgraded to one."""
        group = Group(self, title, privacy=privacy, forum=forum, basic=basic)
        for admin in admins:
            group.set_status(admin, "administrator")
        return group

    def direct_messages(self, title="Channel"):
        """A channel's direct messages. Each writer has a topic: `user.within(chat, topic=user.id)`."""
        chat = self.group(title, privacy=False)
        chat.json["is_direct_messages"] = True
        return chat

    def balance(self, *urls):
        """Push to these in turn in place of the webhook's URL, as a load balancer would."""
        assert all(map(is_loopback, urls)), "updates go to loopback only"
        self.updates.targets = urls

    def new_id(self):
        return next(self._ids)

    def store_file(self, name, content, size=None):
        file = File(f"file{self.new_id()}", name, content, len(content) if size is None else size)
        self.files[file.id] = file
        return file

    async def __aenter__(self):
        self._reserve_port()
        await self.up()
        return self

    async def __aexit__(self, *exception):
        await self.updates.set_webhook("")
        await self.down()
        self._socket.close()

    def _reserve_port(self):
        self._socket = socket.socket()
        self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        self._socket.bind((HOST, self.port))
        self.port = self._socket.getsockname()[1]

    async def up(self):
        app = web.Application(client_max_size=MAX_UPLOAD)
        app.router.add_route("*", "/bot{token}/{method}", self._serve)
        app.router.add_get("/file/bot{token}/documents/{file}", self._serve)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.01)
        await self._runner.setup()
        await web.SockSite(self._runner, self._socket, backlog=1024).start()

    async def down(self):
        """Cut every connection and refuse new ones until `up`. People can still write."""
        if runner := self._runner:
            self._runner = None
            for connection in runner.server.connections:
                if connection.transport:
                    connection.transport.abort()
            await runner.cleanup()
            self._reserve_port()  # so that no other test is given it meanwhile

    async def _serve(self, request):
        name = request.match_info.get("method", "download")
        call, fault = Call(NAMES.get(name.lower(), name), Params()), NO_FAULT
        self.counts[call.method] += 1
        if self._record:
            self.calls.append(call)
        try:
            call.params = await read_params(request)
            if request.match_info["token"] != self.token:
                raise ApiError(401)
            fault = self.faults.take(call.method, call.params.get("chat_id")) or NO_FAULT
            if fault.delay:
                await asyncio.sleep(fault.delay)
            if fault.status:
                raise fault.error()
            response = web.Response() if fault.drop == "before" else await self._perform(call, request)
        except ApiError as error:
            call.error = error
            self.errors.append(call)
            response = web.json_response(error.json(), status=error.status)
        except ConnectionError:  # the bot died halfway through its request
            return web.Response(status=400)
        if fault.drop and request.transport:
            request.transport.abort()
        return response

    async def _perform(self, call, request):
        file = self.files.get(request.match_info.get("file"))
        if file and self.serves_files and not self.local_folder and file.size <= MAX_DOWNLOAD:
            return web.Response(body=file.content)
        if call.method not in METHODS:
            raise ApiError(404, blame=call.method != "download")
        check_names(call.method, call.params)
        return web.json_response({"ok": True, "result": await METHODS[call.method](self, call.params)})
