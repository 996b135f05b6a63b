"""The words that players type as moves, which `move_words.toml` lists for each language."""

import tomllib
from importlib.resources import files

_LANGUAGES = tomllib.loads((files("games") / "move_words.toml").read_text(encoding="utf-8"))

DIRECTIONS = {code: words["directions"] for code, words in _LANGUAGES.items() if "directions" in words}


def words_for(move: str) -> list[str]:
    """In all the languages."""
    return [word for words in _LANGUAGES.values() for word in words.get(move, "").split()]
