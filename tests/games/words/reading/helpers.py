from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook

from games.game import Refusal
from games.words.contents import Contents, as_text
from games.words.reading import WordFile, read_words


def load(source, **options):
    file = read_words(source, **options)
    assert isinstance(file, WordFile), file
    return file


def words(source, **options):
    return words_in(load(source, **options))


def contents(source, **options):
    file = load(source, for_play=True, **options)
    return Contents(file.alphabet, file.shelves, file.pages)


def headwords(source, **options):
    return set(as_text(contents(source, **options)).splitlines())


def words_in(file):
    return {word for shelf in file.shelves.values() for word in shelf}


def refused(source, **options):
    refusal = read_words(source, **options)
    assert isinstance(refusal, Refusal), refusal
    return refusal


def choices(source, what, **options):
    refusal = refused(source, **options)
    assert refusal.reason == f"ambiguous_{what}"
    return [choice["value"] for choice in refusal.details["choices"]]


def workbook(hidden=(), **sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
    saved = BytesIO()
    book.save(saved)
    return saved.getvalue()


def archive(parts):
    saved = BytesIO()
    with ZipFile(saved, "w", ZIP_DEFLATED, compresslevel=1) as zipped:
        for name, content in parts.items():
            zipped.writestr(name, content)
    return saved.getvalue()


def document(body):
    """The least that is a .docx, around the XML of its body."""
    schemas = "http://schemas.openxmlformats.org"
    kind = "application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"
    return archive(
        {
            "[Content_Types].xml": f'<Types xmlns="{schemas}/package/2006/content-types">'
            f'<Override PartName="/word/document.xml" ContentType="{kind}"/></Types>',
            "_rels/.rels": f'<Relationships xmlns="{schemas}/package/2006/relationships"><Relationship '
            f'Id="a" Type="{schemas}/officeDocument/2006/relationships/officeDocument" '
            'Target="word/document.xml"/></Relationships>',
            "word/document.xml": f'<document xmlns="{schemas}/wordprocessingml/2006/main">'
            f"<body>{body}</body></document>",
        }
    )


def run(text):
    return f"<r><t>{text}</t></r>"


def table(rows):
    cells = ("".join(f"<tc>{cell}</tc>" for cell in row) for row in rows)
    return f"<tbl>{''.join(f'<tr>{row}</tr>' for row in cells)}</tbl>"
