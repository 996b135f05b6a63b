"""Rebuild the shipped word lists: python -m data.builder --word-list FILE"""

import argparse
from pathlib import Path

from data.builder import english, russian
from data.builder.lists import Harvest, Labels, render

DATA = Path(__file__).resolve().parent.parent


def write(harvest: Harvest) -> None:
    language = harvest.alphabet.language
    labels = Labels.read(DATA / "labels" / language, harvest.alphabet)
    for name, text in render(harvest, labels).items():
        (DATA / language / name).write_text(text, encoding="utf-8", newline="\n")
        print(f"{language}/{name}: {sum(map(bool, text.splitlines())):,} words")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m data.builder", description="Rebuild the word lists.")
    parser.add_argument("--word-list", type=Path, required=True, help="words.txt of npm's word-list")
    parser.add_argument("--share", type=Path, default=Path("/usr/share"), help="where Debian's packages are")
    arguments = parser.parse_args()
    try:
        write(english.harvest(arguments.share, arguments.word_list))
        write(russian.harvest(arguments.share))
    except (OSError, ValueError) as error:
        parser.exit(1, f"{error}\n")


if __name__ == "__main__":
    main()
