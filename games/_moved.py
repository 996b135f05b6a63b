"""Old import paths of modules that have moved. Each gives the very module that its new path does."""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

MOVED: dict[str, str] = {}


def moved(old_package: str, new_package: str, modules: str) -> None:
    """`modules` lists each as `name` if it kept its name, or else as `old>new`."""
    for module in modules.split():
        old, new = module.partition(">")[0], module.rpartition(">")[2]
        MOVED[f"{old_package}.{old}"] = f"{new_package}.{new}"


class OldPaths:
    """A finder and loader for `sys.meta_path`."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in MOVED else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        name = module.__name__
        while name in MOVED:  # it may have moved twice
            name = MOVED[name]
        sys.modules[module.__name__] = import_module(name)


# It goes first, or a module of a package that moved would be loaded a second time under its old name.
sys.meta_path.insert(0, OldPaths())

moved(
    "games.words.reading",
    "games.words.reading",
    "legacy>decoding workbook>decoding result>entries "
    "pairs>plain sections>plain flow>text evidence>languages typed>collect header>tables",
)
moved("games.sudoku.reading", "games.sudoku.reading", "pencil>cells lines>cells")
