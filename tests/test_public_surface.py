"""What the release offered is still there. docs/architecture.md says what is public."""

from importlib import import_module
from pathlib import Path

import griffe

from bot.moved import MOVED

ROOT = Path(__file__).parent.parent
PUBLIC = ("games", "bot.locales", "bot.views.view", "bot.views.registry", "bot.views.sudoku_steps")
READERS = ("games.words.reading", "games.sudoku.reading")  # public only in what they export


def load(folder):
    loader = griffe.GriffeLoader(search_paths=[folder], allow_inspection=False)
    for package in ("games", "bot"):
        loader.load(package, try_relative_path=False)
    return loader.modules_collection


def new_path(name):
    return new_path(MOVED[name]) if name in MOVED else name


def released_path(release, name):
    return name if any(release.glob(name.replace(".", "/") + "*")) else new_path(name)


def test_public_names_and_arguments_are_kept(release):
    old, new = load(release), load(ROOT)
    for reader in READERS:
        for module in old[reader].modules.values():
            module.public = False
    breaks = [
        found.explain()
        for name in PUBLIC
        for found in griffe.find_breaking_changes(old[released_path(release, name)], new[new_path(name)])
        if found.kind is not griffe.BreakageKind.ATTRIBUTE_CHANGED_VALUE
    ]
    assert breaks == []


def test_every_released_module_keeps_its_path(release):
    paths = (
        file.relative_to(release).with_suffix("")
        for top in ("bot", "games")
        for file in (release / top).rglob("*.py")
    )
    names = [".".join(path.parts).removesuffix(".__init__") for path in paths]
    for name in names:
        assert import_module(name).__name__ == new_path(name)
