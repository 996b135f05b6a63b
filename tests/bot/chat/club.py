"""A group whose members play their dailies as a test tells them."""

from bot.chat.play.session import Session
from bot.store import games
from tests.dumps.solving import next_move

CLUB, HOUR, DAY = -500, 3600, 86400
MISSES = {"en": ("fuzzy", "vivid", "mummy", "puppy", "jiffy", "queue"), "de": ("hallo",)}


async def members(world, *names):
    """Each in their private chat. The first administers the group."""
    people = [world.person(name) for name in names]
    for person in people:
        await person.within(CLUB, role="member" if person is not people[0] else "admin").say("/help")
    return people


def in_group(person, topic=0):
    return person.within(CLUB, topic, person.world.platform.roles.get((CLUB, person.id), "member"))


async def play(person, kind="wordle", guesses=3, seconds=120, hints=0, language="en", link=""):
    """Finish today's daily. With no guesses it is given up."""
    board = await (person.follow(link) if link else person.say(f"/daily {kind} {language}"))
    game = next(reply.game for reply in board.replies if reply.is_board)
    for _ in range(hints):
        await person.say("/hint")
    person.world.now += seconds
    if not guesses:
        return await person.say("/giveup")
    for word in MISSES[language][: guesses - 1] if kind == "wordle" else ():
        screen = await person.say(word)
    while not (session := Session(await games.get(person.world.db, game))).over:
        screen = await person.say(next_move(session))
    return screen


def line_of(screen, name):
    return next(line for line in screen.splitlines() if name in line)
