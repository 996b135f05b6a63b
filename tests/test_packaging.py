"""What pyproject.toml promises to someone who installs the package."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]


def normal(requirement):
    return re.match(r"[\w.-]+", requirement)[0].lower().replace("_", "-")


def imported(file):
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


def test_every_imported_package_is_declared():
    declared = set(map(normal, [*PROJECT["dependencies"], *PROJECT["optional-dependencies"]["postgres"]]))
    files = [file for folder in ("bot", "games", "migrations") for file in (ROOT / folder).rglob("*.py")]
    modules = {name for file in files for name in imported(file)} - {"bot", "games", *sys.stdlib_module_names}
    providers = packages_distributions()
    assert [name for name in modules if declared.isdisjoint(map(normal, providers.get(name, [name])))] == []
