"""Rebuild the shipped word lists: python -m data.builder SOURCES [CODE...]"""

import argparse
from importlib import import_module
from pathlib import Path

from data.builder.labels import Labels
from data.builder.lists import Harvest, render
from data.builder.senses import chosen_senses, shorten
from data.builder.sources import Sources

DATA = Path(__file__).resolve().parent.parent
RECIPES = sorted(path.stem for path in (DATA / "builder" / "recipes").glob("[a-z]*.py"))


def write(harvest: Harvest, labels: Labels) -> None:
    language = harvest.alphabet.language
    files = render(harvest, labels)
    (DATA / language).mkdir(exist_ok=True)
    for name, text in files.items():
        (DATA / language / name).write_text(text, encoding="utf-8", newline="\n")
        print(f"{language}/{name}: {sum(map(bool, text.splitlines())):,} words")
    clues = DATA / language / "clues.txt"
    lines = clues.read_text(encoding="utf-8").splitlines() if clues.exists() else []
    clued, answers = {line.partition("\t")[0] for line in lines}, set(files["answers.txt"].split())
    for task, words in (("write a clue for", answers - clued), ("drop the clue of", clued - answers)):
        if words:
            print(f"{language}/clues.txt: {task} {' '.join(sorted(words))}")


def show(harvest: Harvest, labels: Labels, words: list[str]) -> None:
    """Every sense that the sources have for some words, with a star at those that ship."""
    for word in map(harvest.alphabet.fold, words):
        spelt = harvest.spelling(word, labels)
        shipped = chosen_senses(word, harvest.senses.get(spelt, ()), labels)
        for form in harvest.spellings.get(word, [word]):
            print(form)
            for sense in harvest.senses.get(form, ()):
                print("  *" if form == spelt and shorten(sense) in shipped else "   ", sense)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m data.builder", description="Rebuild the word lists.")
    parser.add_argument("sources", type=Path, help="the folder where the packages are unpacked")
    parser.add_argument("codes", nargs="*", metavar="CODE", help=f"of {', '.join(RECIPES)}; all by default")
    parser.add_argument(
        "--senses", nargs="+", metavar="WORD", help="print these words' senses, build nothing"
    )
    arguments = parser.parse_args()
    if unknown := set(arguments.codes) - set(RECIPES):
        parser.error(f"no recipe for {', '.join(sorted(unknown))}")
    try:
        for code in arguments.codes or RECIPES:
            labels = Labels.read(DATA / "labels" / code, code)
            harvest = import_module(f"data.builder.recipes.{code}").harvest(Sources(arguments.sources))
            if arguments.senses:
                show(harvest, labels, arguments.senses)
            else:
                write(harvest, labels)
    except (OSError, ValueError) as error:
        parser.exit(1, f"{error}\n")


if __name__ == "__main__":
    main()
