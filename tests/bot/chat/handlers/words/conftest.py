import pytest

from tests.conversation import OPERATOR
from tests.word_lists import CLUB


@pytest.fixture
def operator(world):
    return world.person("Olga", id=OPERATOR)


@pytest.fixture
def teacher(world):
    """In private."""
    return world.person("Tess")


@pytest.fixture
async def in_class(teacher):
    """The teacher in her group, where she has used the bot."""
    person = teacher.within(CLUB, role="admin")
    await person.say("/words")
    return person


@pytest.fixture
def pupil(chat):
    return chat.within(CLUB)
