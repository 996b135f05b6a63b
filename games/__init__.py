"""Rules and solvers, free of Telegram, SQL, clocks, global randomness and wording."""

from games import _moved  # noqa: F401 - importing it makes the old paths work
