"""How many hunts each language has, and the CPU time of a first deal: python -m tests.benchmarks.hunt"""

import time
from random import Random
from statistics import median

from games.game import Options
from games.hunt import Hunt, boards, words_of
from games.words.shipped import LANGUAGES, shipped

if __name__ == "__main__":
    for language in LANGUAGES:
        start = time.process_time()
        words = shipped(language)
        Hunt().deal(Options(), Random(1), words)
        took = time.process_time() - start
        sizes = [len(words_of(board, words.answer_shelves.values())) for board in boards(words)]
        print(
            f"{language}: {len(sizes)} boards of {min(sizes)} to {max(sizes)} everyday words, "
            f"median {median(sizes):.0f}; first deal {1000 * took:.0f} ms"
        )
