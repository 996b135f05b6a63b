import pytest
from sqlalchemy import select

from bot.chat.events import Event, Quoted, Sender
from bot.chat.serving import handle
from bot.store import inbox, outbox, tables
from bot.store.changes import Changes
from tests.bot.store.samples import contents
from tests.conversation import OPERATOR

CLUB, OTHER = -100, -200
BOB = 987654321


@pytest.fixture
def operator(world):
    return world.person("Olga", id=OPERATOR)


@pytest.fixture
def bob(world):
    return world.person("Bob <b>", id=BOB)


async def audit(db):
    columns = tables.audit.c
    return await db.fetch(
        select(columns.actor, columns.action, columns.chat, columns.detail).order_by(columns.id)
    )


@pytest.mark.parametrize("words", ["", "status", f"ban {BOB}", f"unban {BOB}", f"who {BOB}", f"leave {CLUB}"])
async def test_only_an_operator_is_obeyed(chat, db, words):
    for person in (chat, chat.within(CLUB, role="admin"), chat.within(CLUB).anonymously()):
        screen = await person.say(f"/admin {words}")
        assert "whoever runs this bot" in screen and len(screen.replies) == 1
    assert await audit(db) == []


async def test_a_button_cannot_carry_the_command(operator, bob):
    await operator.say("/start")
    await operator.press(data=f"/admin ban {BOB}")
    assert "5 letters" in await bob.say("/wordle")


async def test_the_status(world, operator, chat, bob, db):
    await chat.win()
    await chat.within(OTHER).say("/wordle")
    for person in (chat, bob):
        await person.within(CLUB).say("/top")
    await inbox.accept(db, [inbox.Arrival(id, 1, "{}", world.now) for id in range(4)])
    changes = Changes()
    inbox.settle(changes, 0, inbox.State.FAILED)
    for _ in range(2):
        outbox.post(changes, 1, "{}", world.now)
    await db.commit(changes)
    world.now += 2 * 86400 + 3 * 3600 + 240
    screen = await operator.say("/admin STATUS")
    assert "Up for 2 days 3 h 4 min\nPlayers: 2, banned: 0\nGroups: 2\nOpen games: 1\nResults: 1" in screen
    assert "Updates waiting: 3\nReplies waiting: 2\nUpdates set aside: 1" in screen
    assert " MB" in screen and ("free on its disk" in screen) == (db.url.get_backend_name() == "sqlite")
    assert screen.endswith("-100 Club 100 — 2 players\n-200 Club 200 — 1 player")


async def test_the_status_is_not_shown_in_a_group(operator):
    assert "in private" in await operator.within(CLUB).say("/admin status")


async def test_the_operator_may_read_russian(world):
    operator = world.person("Оля", "ru", id=OPERATOR)
    assert "Работаю 0 мин" in await operator.say("/admin status")
    assert "Игрок 5 заблокирован" in await operator.say("/admin ban 5")


async def test_a_ban_holds_at_once_and_so_does_its_end(operator, bob):
    await bob.start_wordle("crane")
    assert f"Bob <b> ({BOB}) is banned" in await operator.say(f"/admin ban {BOB}")
    assert "blocked you" in await bob.say("crane")
    assert await bob.within(CLUB).say("/wordle") == ""
    assert "is banned" in await operator.say(f"/admin ban {BOB}")
    assert "is not banned" in await operator.say(f"/admin unban {BOB}")
    assert "🟩🟩🟩🟩🟩 CRANE" in await bob.say("crane")


async def test_a_move_between_the_handler_and_its_commit_does_not_delay_a_ban(world, bob):
    command = Event("command", OPERATOR, Sender(OPERATOR, "Olga"), command="admin", text=f"ban {BOB}")
    effects = await handle(world.services, command)
    assert "5 letters" in await bob.say("/wordle")
    await world.db.commit(effects.changes)
    await world.happen(*effects.jobs)
    assert "blocked you" in await bob.say("/board")


async def test_a_ban_outlives_forgetme_and_the_id_does_not(operator, bob, db, database_location):
    await bob.win()
    await operator.say(f"/admin ban {BOB}")
    await bob.say("/forgetme confirm")
    assert "blocked you" in await bob.say("/wordle")
    assert await audit(db) == [(OPERATOR, "ban", 0, db.hashed(BOB))]
    assert str(BOB) not in str(await contents(database_location))


async def test_a_ban_by_reply_to_a_board(operator, bob):
    operator, bob = operator.within(CLUB), bob.within(CLUB)
    shared, own = await bob.say("/hangman group"), await bob.say("/wordle")
    assert "Which player?" in await operator.say("/admin ban", reply_to=shared)
    screen = await operator.say("/admin ban", reply_to=own)
    assert f"Player {BOB} is banned" in screen and "Bob" not in screen
    assert await bob.say("/board") == ""
    assert "is not banned" in await operator.say("/admin unban", reply_to=own)


@pytest.mark.parametrize(
    ("words", "answer"),
    [
        (f"ban {OPERATOR}", "An operator cannot be banned"),
        *((f"ban {id}", "Which player?") for id in ("", "@bob", "-5", "0", "٣", "9" * 5000)),
        *((f"leave {id}", "Which group?") for id in ("", "5", "-0", "-" + "9" * 30)),
        *((words, "For the operator") for words in ("", "dance", "ban 1 2")),
    ],
    ids=lambda value: value[:16],
)
async def test_a_wrong_request_changes_nothing(operator, db, words, answer):
    assert answer in await operator.say(f"/admin {words}")
    assert await audit(db) == []


def left(screen):
    return [reply.chat for reply in screen.replies if reply.leave]


async def test_leaving_a_group_by_its_id(operator, bob, db):
    await bob.within(CLUB).win()
    screen = await operator.say(f"/admin leave {CLUB}")
    assert "leaving Club 100" in screen and left(screen) == [CLUB]
    assert await audit(db) == [(OPERATOR, "leave", CLUB, "")]
    assert "Club" not in await operator.say("/admin status")
    assert "1. Bob" in await bob.within(CLUB).say("/top all")


async def test_leaving_from_inside_says_goodbye_first(operator):
    screen = await operator.within(CLUB).say("/admin leave")
    assert "Thanks for the games" in screen and [reply.leave for reply in screen.replies] == [False, True]


async def test_leaving_a_group_that_moved_or_was_never_stored(operator, bob):
    await bob.within(CLUB).say("/top")
    await bob.within(CLUB).do(kind="moved", subject=CLUB, target=OTHER)
    assert left(await operator.say(f"/admin leave {CLUB}")) == [OTHER]
    assert left(await operator.say("/admin leave -7")) == [-7]


async def test_a_private_bot_turns_strangers_away_and_stores_nothing_of_them(world, operator, chat, bob, db):
    world.configure(allowed=frozenset({chat.id}))
    assert f"give its operator this id: {BOB}" in await bob.say("/wordle")
    assert f"this id: {CLUB}" in await bob.within(CLUB).say("/wordle")
    assert await bob.within(CLUB).say("just talking") == ""
    assert await db.fetch(select(tables.players)) == await db.fetch(select(tables.games)) == []
    assert str(BOB) in await bob.say("/whoami")
    for person in (chat, operator):
        assert "5 letters" in await person.say("/wordle")


async def test_a_listed_group_lets_its_members_in_until_they_leave(world, bob):
    world.configure(allowed=frozenset({CLUB}))
    assert "private bot" in await bob.say("/daily")
    assert "5 letters" in await bob.within(CLUB).say("/wordle")
    assert "5 letters" in await bob.say("/wordle")
    assert "private bot" in await bob.within(OTHER).say("/wordle")
    await bob.within(CLUB).do(kind="left", subject=BOB)
    assert "private bot" in await bob.say("/board")


async def test_a_listed_group_stays_listed_as_a_supergroup(world, bob):
    world.configure(allowed=frozenset({CLUB}))
    await bob.within(CLUB).say("/top")
    await bob.within(CLUB).do(kind="moved", subject=CLUB, target=OTHER)
    assert "5 letters" in await bob.within(OTHER).say("/wordle")


async def test_a_ban_by_reply_to_the_players_own_message(operator, bob):
    await operator.within(CLUB).say("/admin ban", reply_to=Quoted(1, from_bot=False, author=BOB))
    assert "blocked you" in await bob.say("/wordle")


async def test_members_of_a_listed_group_still_play_in_private_once_it_is_a_supergroup(world, bob):
    world.configure(allowed=frozenset({CLUB}))
    await bob.within(CLUB).say("/top")
    await bob.within(OTHER).do(kind="moved", subject=CLUB, target=OTHER)
    assert "5 letters" in await bob.say("/wordle")
