import pytest

from bot.store.lists import wordlists
from games.words.contents import as_csv
from tests.word_lists import CLUB, load, stored

TABLE = "der Tisch;table;die Tische\ndie Lampe;lamp;die Lampen\n"
TABLE += "der Garten;garden;die Gärten\ndas Bild;picture;die Bilder"
PAIRS = "der Hund - dog\ndie Katze - cat\ndas Pferd - horse\ndie Maus - mouse"


async def test_a_bare_file_becomes_a_list_by_one_tap(chat, db):
    offer = await chat.send_file(TABLE.encode(), name="Unit 3 (final).csv")
    assert len(offer.buttons) == 1 and not await wordlists.every(db)
    assert "Which shall I load?" in await chat.press("Make it")
    answer = await chat.press("Tisch")
    assert "in German.\nder Tisch → table\ndie Lampe → lamp\nder Garten → garden\n" in answer
    assert answer.reply.edit == offer.message and await stored(db, "unit-3-final", chat.id)
    assert "would replace it" in await chat.send_file(TABLE.encode(), name="Unit 3 (final).csv")


async def test_a_paste_is_offered_unless_it_is_a_move(world, chat, operator, db):
    await chat.start_wordle("crane")
    for name in ("list-1", "list-2"):
        assert name in await chat.say(PAIRS)
        assert "der Hund → dog" in await chat.press("Make it")
    assert "Words to learn" not in await chat.say("r1c1=5\nr1c2=x")
    assert not await chat.within(CLUB).say(PAIRS)
    await operator.say(PAIRS)
    assert "Only you" in await operator.press("Make it")
    world.configure(own_lists=False)
    assert "Words to learn" not in await chat.say(PAIRS)
    assert "no sudoku" in await chat.send_file(PAIRS.encode())


@pytest.mark.parametrize(
    "text",
    [PAIRS, PAIRS.replace(" - ", "\t"), PAIRS.replace(" - ", "\n") + "\ndie Kuh\ncow\nder Vogel\nbird"],
)
async def test_sides_are_swapped_and_swapped_back(chat, text):
    await chat.send_file(text.encode(), "/words load zoo de")
    assert "in English.\ndog → der Hund" in await chat.press("Swap")
    assert "in German.\nder Hund → dog" in await chat.press("Swap")
    assert not any("Undo" in label for label in chat.last.labels)


async def test_columns_and_language_are_chosen_by_taps(chat):
    await chat.send_file(TABLE.encode(), "/words load haus de")
    await chat.press("Clues’ column")
    assert "der Tisch → die Tische" in await chat.press("die Tische")
    await chat.press("Words’ column")
    assert "table → die Tische" in await chat.press("table")
    await chat.press("Clues’ column")
    assert "took no clues" in await chat.press("No clues")
    await chat.press("Language")
    assert "took no clues" in await chat.press("Cancel")
    await chat.press("Language")
    assert "in Swedish" in await chat.say("/words use sv")


async def test_an_encoding_is_chosen_by_its_sample(chat):
    await chat.send_file("cat;кошка\ndog;собака".encode("koi8-r"), "/words load zoo en")
    await chat.press("Encoding")
    assert "cat → кошка" in await chat.press("кошка, собака")


async def test_undo_after_a_correction_brings_back_the_list_before_the_file(chat, db):
    await load(chat, "zoo", ["otter"])
    await chat.send_file(PAIRS.encode(), "/words load zoo")
    await chat.press("Swap")
    await chat.press("Undo")
    assert await stored(db, "zoo", chat.id) == ["otter"]


async def test_a_correction_never_overwrites_a_later_change_nor_serves_another(world, chat, db):
    answer = await chat.send_file(PAIRS.encode(), "/words load zoo")
    assert "someone else's" in await world.person("Otto").press("Swap", on=answer)
    await chat.say("/words add zoo Igel")
    assert "has changed" in await chat.press("Swap", on=answer)
    assert "igel" in await stored(db, "zoo", chat.id)


async def test_a_failed_correction_leads_back(world, chat):
    await chat.send_file(PAIRS.encode(), "/words load zoo")
    world.platform.files.clear()
    assert "couldn't download" in await chat.press("Swap")
    assert "der Hund → dog" in await chat.press("Back")


async def test_the_clues_column_is_chosen_by_typing(chat):
    assert "der Tisch → die Tische" in await chat.send_file(TABLE.encode(), "/words load haus de clue=3")
    assert "no column “9”" in await chat.send_file(TABLE.encode(), "/words load haus de clue=9")
    assert "der Tisch → table" in await chat.press("table")


async def test_entries_of_one_spelling_are_added_exported_and_dropped_apart(chat, db):
    async def exported():
        found = await wordlists.named(db, chat.id, "see")
        return as_csv(await wordlists.contents(db, found.version, with_clues=True)).splitlines()[1:]

    await load(chat, "see de", ["der See - lake", "essen - to eat", "das Essen - food"])
    await chat.say("/words add see die See - sea")
    lines = ["essen,to eat,essen", "essen,food,das Essen", "see,lake,der See", "see,sea,die See"]
    assert await exported() == lines
    await chat.send_file("\n".join(["word,clue,full form", *lines]).encode(), "/words load see de")
    assert await exported() == lines
    await chat.say("/words drop see")
    await chat.press("der See")
    await chat.say("/words drop see das Essen")
    assert await exported() == [lines[0], lines[3]]


async def test_a_list_of_too_many_characters_is_studied_and_quizzed(chat):
    rows = [f"{chr(0x4E00 + n)}{chr(0x5E00 + n)}\tnǐ hǎo\tthe meaning {n}" for n in range(150)]
    answer = await chat.send_file("\n".join(rows).encode(), "/words load hsk")
    assert "150 words in Chinese" in answer and "→ the meaning 0" in answer and "/study" in answer
    for command in ("/wordle list=hsk", "/hangman list=hsk", "/practice hsk"):
        assert "/study hsk · /quiz list=hsk" in await chat.say(command)
    for command in ("/study hsk", "/quiz list=hsk"):
        assert "the meaning" in await chat.say(command)
    assert "Added" in await chat.say("/words add hsk 猫 - cat")


async def test_an_anki_package_is_refused_with_the_way_to_export_it(chat):
    for caption in ("", "/words load deck"):
        assert "Notes in Plain Text" in await chat.send_file(b"PK", caption, name="deck.apkg")
