"""Where the shipped data is: a wheel carries it inside the package, and a checkout keeps it beside it."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]
DATA = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent / "data"
