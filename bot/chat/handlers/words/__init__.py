"""`/words`: loading and managing word lists.

A command becomes a `Request` (`requests`), gets its scope and its rights checked (`rights`), perhaps after a
question (`questions`), and goes to a verb (`verbs`). Long work is a stored job (`jobs`). The changes
themselves are in `editor`, which the command line uses too.
"""

from bot.chat.handlers.words import jobs
from bot.chat.handlers.words.verbs import words
from bot.chat.visit import Handler

JOBS: dict[str, Handler] = {jobs.NAME: jobs.run}

__all__ = ["JOBS", "words"]
