"""The hangman guesser on whole data sets: python -m tests.benchmarks.hangman [PART ...]

The parts `reference` and `unseen` need PUZZLEBOT_REFERENCE_DATA. Times are CPU times.
"""

import os
import resource
import sys
from pathlib import Path
from random import Random
from statistics import median
from time import process_time

from games.hangman.pools import graded, playable
from games.hangman.position import Position, places
from games.hangman.solver import advise, baseline_letter, best_guess, best_letter, play_all
from games.words.alphabet import ENGLISH
from games.words.lexicon import Lexicon, Shelf
from games.words.shipped import LANGUAGES, shipped


def reference_words(name):
    folder = os.environ.get("PUZZLEBOT_REFERENCE_DATA")
    if not folder:
        sys.exit("PUZZLEBOT_REFERENCE_DATA does not name the folder of public benchmark data")
    return (Path(folder) / "hangman" / name).read_text().split()


def compare(title, known, secrets):
    lexicon = Lexicon.of(known, ENGLISH)
    for name, strategy in (("baseline", baseline_letter), ("best", best_letter)):
        start = process_time()
        results = list(play_all(lexicon, secrets, strategy))
        mean = sum(result.misses for result in results) / len(results)
        lost = sum(not result.won for result in results) / len(results)
        print(f"{title}, {name}: {mean:.3f} misses, {lost:.2%} lost, {process_time() - start:.1f} s")


def reference():
    for name in ("ogden200.txt", "dictionary.txt"):
        words = reference_words(name)
        compare(name, words, words)


def unseen():
    words = reference_words("dictionary.txt")
    for seed in range(3):
        held_out = Random(seed).sample(words, 1000)
        compare(f"1,000 held out (seed {seed})", set(words) - set(held_out), held_out)


def time_moves(title, secrets, choose):
    times = []
    for secret in secrets:
        position = Position.blank(len(secret))
        while not (position.solved or position.lost):
            start = process_time()
            letter = choose(position, secret).letter
            times.append(1000 * (process_time() - start))
            position = position.after_letter(letter, places(letter, secret))
    print(f"{title}: {len(times)} moves, median {median(times):.0f} ms, slowest {max(times):.0f} ms")


def time_chat(title, lexicon, games):
    start = process_time()
    graded(lexicon, "easy")
    print(f"{title}: split into easy and hard in {process_time() - start:.2f} s")
    start = process_time()
    best_guess(lexicon, Position.blank(8))
    print(f"{title}: first guess in {process_time() - start:.2f} s")
    rng = Random(0)
    secrets = rng.sample(playable(lexicon), games)
    unknown = [secret[::-1] for secret in secrets[:10]] + [secrets[0][0] * 30]
    time_moves(f"{title}, hints", secrets, lambda position, secret: advise(lexicon, position, secret))
    time_moves(f"{title}, guesses", secrets + unknown, lambda position, _: best_guess(lexicon, position))


def chat():
    for language in LANGUAGES:
        time_chat(f"shipped {language}", shipped(language), games=60)


def huge():
    """Two million random words, all of one length, which is the worst case."""
    rng, letters = Random(0), ENGLISH.letters
    blocks = []
    for start in (first + second for first in letters for second in letters):
        endings = {"".join(rng.choices(letters, k=6)) for _ in range(2958)}
        blocks.append("".join(start + ending for ending in sorted(endings)))
    shelves = {8: Shelf(8, "".join(blocks))}
    del blocks
    time_chat(f"{len(shelves[8]):,} words", Lexicon("huge", ENGLISH, shelves, shelves), games=10)


def main():
    parts = {part.__name__: part for part in (reference, unseen, chat, huge)}
    if unknown := set(sys.argv[1:]) - set(parts):
        sys.exit(f"No part named {', '.join(sorted(unknown))}: choose from {', '.join(parts)}")
    for name in sys.argv[1:] or parts:
        parts[name]()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(f"Peak memory: {peak / (2**20 if sys.platform == 'darwin' else 2**10):.0f} MB")


if __name__ == "__main__":
    main()
