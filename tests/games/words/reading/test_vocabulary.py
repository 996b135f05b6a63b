import json
from io import BytesIO
from pathlib import Path

import docx
import pytest

from bot.locales import translator
from bot.views import word_report
from games.words.contents import as_csv, as_text, with_words, without_words
from games.words.reading import admit, meant
from games.words.reading.grammar import head
from tests.games.words.reading.helpers import (
    choices,
    contents,
    document,
    headwords,
    load,
    refused,
    run,
    table,
    words,
)

EXPECTED = json.loads((Path(__file__).parents[3] / "cases/vocabulary/expected.json").read_bytes())


def clues(source, **options):
    listed = contents(source, **options)
    return {word: meant(word, listed)[0].clue for word in as_text(listed).splitlines()}


@pytest.mark.parametrize("name", EXPECTED)
def test_cases(cases, name):
    case, source = EXPECTED[name], (cases / "vocabulary" / name).read_bytes()
    found = clues(source, language=case["language"], column=case.get("column"))
    assert found.keys() - set(case.get("may_also_load", ())) == set(case["words"])
    assert case.get("clues", {}).items() <= found.items()
    assert any(found.values()) == bool(case.get("clues"))


@pytest.mark.parametrize(
    ("language", "entry", "expected"),
    [
        *(
            ("de", entry, "Haus")
            for entry in ("das Haus, -̈er", "das Haus ¨-er", "Haus, das", "Haus {n}", "s Haus")
        ),
        ("de", "der/die Angestellte, -n", "Angestellte"),
        ("de", "sich freuen (auf + Akk.)", "freuen"),
        ("de", "jdn. an|rufen", "anrufen"),
        ("de", "der Lehrer/in", "Lehrer"),
        ("de", "ein bisschen", "ein bisschen"),
        ("de", "Schüler*in", "Schüler"),
        ("de", "jdm helfen", "helfen"),
        ("fr", "étudiant·e", "étudiant"),
        ("ca", "col·lecció", "col·lecció"),
        ("es", "dormir o:ue", "dormir"),
        ("pl", "okno r.n.", "okno"),
        ("ru", "помогать кому?", "помогать"),
        ("tr", "-e bakmak", "bakmak"),
        ("ja", "～さん", "さん"),
        ("ja", "静か（な）", "静か"),
        ("ja", "勉強（する）", "勉強"),
        ("ja", "食[た]べ 物[もの]", "たべもの"),
        ("ja", "お茶（おちゃ）", "おちゃ"),
        ("ja", "本 (ほん, hon)", "ほん"),
        ("sv", "flick|a -an -or", "flicka"),
        ("el", "μεγάλος-η-ο", "μεγάλος"),
        ("ar", "بيت (ج) بيوت", "بيت"),
        ("de", "das Kind die Kinder", "Kind"),
        ("ar", "ولد ج أولاد", "ولد"),
        ("en", "go - went - gone", "go"),
        ("en", "lift BrE", "lift"),
        ("en", "take off phr v", "take off"),
        ("en", "(to) look after sb", "look after"),
        ("en", "close¹ v. A1", "close"),
        ("en", "lie2 v., n.", "lie"),
        ("en", "bank 2", "bank"),
        ("en", "enough /ɪˈnʌf/", "enough"),
        ("en", "a lot of", "a lot of"),
        ("en", "die hard", "die hard"),
        ("en", "How are you?", "How are you"),
        ("en", "mp3", "mp3"),
        ("fr", "un(e) ami(e)", "ami"),
        ("fr", "s’appeler", "appeler"),
        ("fr", "s'il vous plaît", "s'il vous plaît"),
        ("fr", "la pomme de terre n.f.", "pomme de terre"),
        ("fr", "aujourd'hui", "aujourd'hui"),
        ("es", "el/la estudiante", "estudiante"),
        ("es", "alto, -a", "alto"),
        ("es", "¿Qué tal?", "Qué tal"),
        ("it", "un'amica", "amica"),
        ("sv", "att springa", "springa"),
        ("pl", "uczyć się", "uczyć"),
        ("ru", "тетрадь ж.р.", "тетрадь"),
        ("el", "η θάλασσα", "θάλασσα"),
        ("ja", "猫（ねこ）", "ねこ"),
    ],
)
def test_the_headword_of_an_entry(language, entry, expected):
    assert head(entry, language) == expected


FILES = [
    ("it", "cane\tdog\ngatto\tcat\nuccello\tbird\npesce\tfish", "cane=dog gatto=cat uccello=bird pesce=fish"),
    ("it", "dog,il cane\ncat,il gatto\nbird,l'uccello", "cane=dog gatto=cat uccello=bird"),
    ("it", "dog - il cane\ncat - il gatto\nbird - l'uccello", "cane=dog gatto=cat uccello=bird"),
    (
        "it",
        "il cane;der Hund\nil gatto;die Katze\nla mucca;die Kuh",
        "cane=der_Hund gatto=die_Katze mucca=die_Kuh",
    ),
    ("cs", "Anglicky;Česky\ndog;pes\ncat;kočka", "pes=dog kočka=cat"),
    (
        "sv",
        "Kapitel 2\n\nen hund = a dog\nett hus = a house\natt läsa = to read",
        "hund=a_dog hus=a_house läsa=to_read",
    ),
    ("nl", "de hond: dog\nhet paard: horse\nzich wassen: to wash", "hond=dog paard=horse wassen=to_wash"),
    ("pt", "Inglês,Português\nboy,o menino\nhand,a mão", "menino=boy mão=hand"),
    ("el", "ο δρόμος\troad\nη πόρτα\tdoor", "δρόμος=road πόρτα=door"),
    ("uk", "м’яч — ball\nсі́м'я — seed", "м’яч=ball сім'я=seed"),
    ("ko", "Korean,Romanization,English\n사과,sagwa,apple\n학교,hakgyo,school", "사과=apple 학교=school"),
    ("ja", "Kanji,Kana,English\n猫,ねこ,cat\n犬,いぬ,dog\n魚,さかな,fish", "ねこ=cat いぬ=dog さかな=fish"),
    ("de", "Artikel;Nomen;Plural;Englisch\nder;Hund;Hunde;dog\ndie;Maus;Mäuse;mouse", "hund=dog maus=mouse"),
    ("de", "der,Hund,Hunde,dog\ndie,Maus,Mäuse,mouse\ndas,Buch,Bücher,book", "hund=dog maus=mouse buch=book"),
    (
        "de",
        "das Haus, -̈er - house\ndas Fenster, - - window\ndie Tür, -en - door",
        "haus=house fenster=window tür=door",
    ),
    ("de", "der Hund, die Hunde\ndie Maus, die Mäuse\nan|rufen", "hund= maus= anrufen="),
    (
        "de",
        "der Hund, -e\tdog\tDer Hund bellt.\ndie Maus, ¨-e\tmouse\tEine Maus!\nlaufen\tto run\tWir laufen.",
        "hund=dog maus=mouse laufen=to_run",
    ),
    (
        "de",
        "Tiere\t\nder Hund\tdog\ndie Maus\tmouse\n\t\nVerben\t\nlaufen\trun\nessen\teat",
        "hund=dog maus=mouse laufen=run essen=eat",
    ),
    ("de", "der Hund, die Katze, das Pferd, laufen", "hund= katze= pferd= laufen="),
    ("de", "Haus (Häuser)\nBuch (Bücher)", "haus= buch="),
    ("es", "el perro\tdog\tel gato\tcat\nla vaca\tcow\tel pato\tduck\nla rana\tfrog\tel oso\tbear", None),
    ("es", "EL PERRO\tDOG\nla niña\tgirl\nel oso\tbear", "perro=DOG niña=girl oso=bear"),
    ("es", "perro,dog", "perro=dog"),
    ("en", "HTML - tags\n\nserver - host\ncache - store", "html=tags server=host cache=store"),
    ("en", "Type: a kind\nTopic: a subject", "type=a_kind topic=a_subject"),
    ("en", "Noun: a name, like dog\nVerb: a deed, like run", "noun=a_name,_like_dog verb=a_deed,_like_run"),
    ("en", "United States of America\nFrance\nSpain", "united_states_of_america= france= spain="),
    ("en", "• apple\n• pear\nIce cream\n• fig", "apple= pear= ice_cream= fig="),
    ("en", "otter,wet, sleek, shy\ncamel,has humps", "otter=wet,_sleek,_shy camel=has_humps"),
    ("en", "1. **Otter:** Swims.\n2. **Camel:** Spits.", "otter=Swims. camel=Spits."),
    ("en", "rain [reɪn]-дождь\nsnow - снег\nfog [fɒɡ] туман", "rain=дождь snow=снег fog=туман"),
    ("en", "Word;Selitys\notter;it swims\ncamel;it spits", "otter=it_swims camel=it_spits"),
    ("en", "angol;magyar\ntime;idő\nfire;tűz", "time=idő fire=tűz"),
    (None, "vingt-deux\nvingt-trois\ndix-sept", "vingt-deux= vingt-trois= dix-sept="),
    ("es", "Buenos días - Hello\n\nmesa - table\nsilla - chair", "buenos_días=Hello mesa=table silla=chair"),
    ("de", "der Hund dog\ndie Katze cat", "hund=dog katze=cat"),
    (
        "de",
        'das Land, "-er\nder Satz, -ä, e\ngeben [gibt, gab]\nBis morgen!',
        "land= satz= geben= bis_morgen=",
    ),
    ("fr", "petit, petite : small\nbeau, belle : fine", "petit=small beau=fine"),
    ("fr", "pomme de terre\nsalle de bain", "pomme_de_terre= salle_de_bain="),
    ("en", "🐶 dog - собака\n🐱 cat - кошка", "dog=собака cat=кошка"),
    ("es", "Palabra\tInglés\n<b>el oso</b> [sound:a.mp3]\tbear", "oso=bear"),
    (
        "es",
        "#separator:Semicolon\n#guid column:1\n#columns:id;Front;Back\nx9;el oso;bear\nq2;la rana;frog",
        "oso=bear rana=frog",
    ),
    ("es", "el oso - bear;la rana - frog;el pato - duck", "oso=bear rana=frog pato=duck"),
    ("fr", "le chien\nle chat\nl'oiseau", "chien= chat= oiseau="),
    ("fr", "la côte - coast\nle côté - side\nla cote - rating", "côte=coast côté=side cote=rating"),
    (
        "en",
        "Animals\ncat\ndog\nhen\n\nFood\nbread\nice cream\nrice",
        "cat= dog= hen= bread= ice_cream= rice=",
    ),
    ("en", "Unit 1\ncat\ndog\nUnit 2\nbread", "cat= dog= bread="),
    ("en", "ice cream\nhot dog\nget up", "ice_cream= hot_dog= get_up="),
    ("en", "chair [tʃeə] – стул\nget up [ɡet ʌp] – вставать", "chair=стул get_up=вставать"),
    ("en", "chair\t[tʃeə]\tстул\nbed\t[bed]\tкровать", "chair=стул bed=кровать"),
    (
        "en",
        "go – went – gone – идти\nsee – saw – seen – видеть",
        "go=went_–_gone_–_идти see=saw_–_seen_–_видеть",
    ),
    ("en", "kick the bucket\tумереть\nbreak a leg\tудачи", "kick_the_bucket=умереть break_a_leg=удачи"),
    (
        "en",
        "abandon v. B2\nability n. A2\nabout prep., adv. A1\nabove prep., adv. A1",
        "abandon= ability= about= above=",
    ),
    (
        "en",
        "# Week 1\n- **cat** - кошка\n- *dog* - собака\n\n## More\n- `hen` - курица",
        "cat=кошка dog=собака hen=курица",
    ),
    (
        "fr",
        "# Unité 1\nLearn these.\n\n| French | English |\n|:--|--|\n| **le chat** | cat |\n\n"
        "## Verbes\n| English | French | Example |\n|-|-|-|\n| to read | *lire* | Je lis. |\n",
        "chat=cat lire=to_read",
    ),
]


@pytest.mark.parametrize(("language", "text", "expected"), FILES)
def test_files_as_teachers_keep_them(language, text, expected):
    if expected is None:  # two pairs of columns side by side
        assert choices(text, "column", language=language)[-1] == "*"
        assert clues(text, language=language, column="*")["pato"] == "duck"
        assert "duck" not in headwords(text, language=language, column="*")
    else:
        pairs = (pair.replace("_", " ").split("=") for pair in expected.split())
        assert clues(text, language=language) == dict(pairs)


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("la", "equus,hevonen\navis,lintu\nvacca,kana"),
        ("it", "Word,Translation\ndog,cavallo\nbird,uccello\nfish,pesce"),
        ("en", "kick the bucket\tdie\nbreak a leg\tluck\ncall it a day\tstop"),
    ],
)
def test_doubt_is_a_question_that_shows_both_columns(language, text):
    assert len({*choices(text, "column", language=language)} - {"*"}) == 2


@pytest.mark.parametrize("text", ["Deutsch;Englisch", "Front\tBack\n", "| Word | Meaning |\n|--|--|"])
def test_a_header_alone_has_no_words(text):
    assert refused(text, language="de", for_play=True).reason == "no_words"


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("der Hund\ndie Katze\nlaufen", "de"),
        ("il cane\ngli occhi\nla mucca", "it"),
        ("사과\n학교", "ko"),
        ("ねこ\nパン", "ja"),
    ],
)
def test_articles_and_scripts_tell_the_language(text, language):
    assert load(text, for_play=True).alphabet.language == language


def test_a_list_in_a_word_document():
    file = docx.Document()
    file.add_heading("Animaux")
    file.add_paragraph("Learn these by Friday.")
    for line in ("le chat – cat", "l’oiseau – bird", "la vache – cow"):
        file.add_paragraph(line, style="List Bullet")
    file.save(saved := BytesIO())
    assert clues(saved.getvalue(), language="fr") == {"chat": "cat", "oiseau": "bird", "vache": "cow"}


def test_only_single_words_unless_for_play():
    text = "otter\nice cream\nT-shirt\ncafé"
    assert words(text, language="en") == {"otter", "cafe"}
    assert headwords(text, language="en") == {"otter", "ice cream", "t-shirt", "café"}


def test_the_report_warns_and_gives_remedies():
    t = translator("en")
    file = load("dog\ngirl\ntree\nwater\nice cream\n1984\nкот\nr2d2", language="it", for_play=True)
    report = word_report.report(file, t)
    assert "look English" in report and "Wordle leaves out 1 phrase" in report and report.count("💡") == 2
    assert "3 of 8" in word_report.warning(file, t)
    assert not word_report.warning(load("word,clue\notter,swims"), t)
    assert "syllable" in word_report.report(load("किताब", language="hi", for_play=True), t)


def test_words_that_share_their_letters_are_added_named_and_dropped_apart():
    listed = contents("cote\nla côte - coast\nzèbre", language="fr")
    word, alphabet = admit("le côté", "side", listed.alphabet)
    listed = with_words(listed, alphabet, [word])
    assert (listed.count, as_text(listed).split()) == (2, ["cote", "côte", "côté", "zèbre"])
    assert meant("CÔTÉ", listed) == meant("le côté", listed) == [("cote", "side", "côté", "le côté")]
    assert {*contents(as_csv(listed), language="fr").look_up("cote")} == {*listed.look_up("cote")}
    for name in ("côte", "côté"):
        listed = without_words(listed, meant(name, listed))
    assert as_text(listed).split() == ["cote", "zèbre"]


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("pt", "a house = a casa\na table = a mesa\na window = a janela"),
        ("es", "la maison - la casa\nla chaise - la mesa\nla fenêtre - la ventana"),
    ],
)
def test_an_article_that_two_languages_share_does_not_pick_the_side(language, text):
    assert headwords(text, language=language) >= {"casa", "mesa"}


def test_phrases_before_their_translations_do_not_load_unasked():
    text = "ice cream - das Eis\ngood morning - guten Morgen\nsee you soon - bis bald"
    assert choices(text, "column", language="de", for_play=True) == ["2", "1"]


@pytest.mark.parametrize(
    "text",
    [
        "Les animaux\nle chien\nle chat\n\nLa maison\nla porte\nle toit",
        "LES ANIMAUX\nle chien - dog\nle chat - cat\nLA MAISON\nla porte - door\nle toit - roof",
        "- le chien - dog\n- le chat - cat\n  - Le chat dort.\n- la porte - door\n- le toit - roof",
        "#html:true\nle chien<br>Il aboie.\tdog\nle chat\tcat\nla porte\tdoor\nle toit\troof",
        "Français;Anglais;Français;Anglais\nle chien;dog;la porte;door\nle chat;cat;le toit;roof",
        "le chien [ʃjɛ̃] собака\nle chat кот\nla porte входная дверь\nle toit крыша",
        "犬 le chien\n猫 le chat\nドア la porte\n屋根 le toit",
        "le chien：犬\nle chat：猫\nla porte＝ドア\nle toit：屋根",
        "#Separator:Tab\nle chien;dog\nle chat;cat\nla porte;door\nle toit;roof",
        "|Mot|Sens|\r|-|-|\r|chien|dog|\r|chat|cat|\r\r|Sens|Mot|\r|-|-|\r|door|porte|\r|roof|toit|",
        "dog / le chien\ncat / le chat\ndoor / la porte\nroof / le toit",
        "Semaine 1\nle chien\ndog\n\nle chat\ncat\n\nla porte\ndoor\n\nle toit\nroof",
        "le chien ..... dog\nle chat ...... cat\nla porte ..... door\nle toit ...... roof",
        "Nom : Marie\nle chien = dog\nle chat = cat\nla porte = door\nle toit = roof",
        "Dictée n°4\nNoms : le chien, le chat\nLes noms : la porte, le toit",
        "Voici les mots\n1. **le chien**\n2. le chat\n3. la porte\n4. le toit\nBon courage à tous !",
        "MOTS - leçon 4\nDate: lundi\n\nle chien - dog\nle chat - cat\nla porte - door\nle toit - roof",
        "le chien - dog\nExemple : Il aboie.\nle chat - cat\nla porte - door\nle toit - roof\n\nÀ demain !",
        "Les mots de la semaine\nchien\nchat\nporte\ntoit",
        "le chien / le chat / la porte / le toit / le chat",
        "toit-dach\nchien-hund\nchat-katze\nporte-tür",
        "French,chien,chat,porte,toit\nEnglish,dog,cat,door,roof",
        "Dictée;Essai 1;Essai 2\nchien;;\nchat;;\nporte;;\ntoit;;",
        "\n".join(f"French,English,{pair}" for pair in ("chien,dog", "chat,cat", "porte,door", "toit,roof")),
        "Les noms: le chien, le chat, la porte\nLa maison: la porte, le toit, le chat",
    ],
)
def test_a_worksheet_gives_its_words_and_nothing_else(text):
    assert headwords(text, language="fr") == {"chien", "chat", "porte", "toit"}


def test_tabs_that_line_up_two_columns_lose_no_clue():
    text = "il cane\t\tdog\nla farfalla\tbutterfly\nl'ape\t\t\tbee"
    assert clues(text, language="it") == {"cane": "dog", "farfalla": "butterfly", "ape": "bee"}


def paragraph(text):
    return f"<p>{run(text)}</p>"


LINES = [paragraph("le pain – bread"), paragraph("le lait – milk"), paragraph("le sel – salt")]
STACKS = [
    "".join(map(paragraph, side)) for side in (("le pain", "le lait", "le sel"), ("bread", "milk", "salt"))
]


@pytest.mark.parametrize(
    "body",
    [
        table([STACKS]),
        table([[paragraph("Name:"), "<p/>"]]) + "".join(LINES),
        table([[table([STACKS]), "<p/>"]]),
        f"{LINES[0]}<sdt><sdtContent>{LINES[1]}</sdtContent></sdt>{LINES[2]}",
        f"<p><r><pict><txbxContent>{''.join(LINES)}</txbxContent></pict></r></p>",
        f"<p><del>{run('la')}</del><ins>{run('le pain')}</ins><r><tab/><t>bread</t></r></p>"
        + "".join(LINES[1:]),
    ],
    ids=["stacked cells", "name box", "inner table", "content control", "text box", "tracked changes"],
)
def test_a_word_document_gives_what_it_shows(body):
    assert clues(document(body), language="fr") == {"pain": "bread", "lait": "milk", "sel": "salt"}


def test_a_short_list_whose_every_other_word_could_be_english_is_asked_about():
    listed = ["tag", "äpple", "hat", "kött", "bad", "fågel", "glass", "björn"]
    assert choices("\n".join(listed), "clue", language="sv", for_play=True) == ["2", "none"]
    assert headwords("\n".join(listed), language="sv", clue="none") == set(listed)


def test_articles_of_several_languages_are_not_english():
    assert choices("le chat\nla porte\nle toit\nla cave", "language", for_play=True) == ["fr", "it"]


def test_a_document_that_needs_more_memory_is_not_called_damaged(monkeypatch):
    source = document("<w:p/>")
    monkeypatch.setattr(docx, "Document", lambda file: bytearray(2**60))
    with pytest.raises(MemoryError):
        load(source, language="en")
