"""What a word list may hold, and how much of it a report shows."""

MAX_BYTES = 20 * 2**20
MAX_UNPACKED = 100 * 2**20  # of a workbook, whose markup is several times the size of its words
MAX_WORDS = 2_000_000
MAX_LENGTH = 64  # letters in a word
MAX_PHRASE = 8  # words
MAX_DEPTH = 16  # of JSON
MAX_COLUMNS = 100
MAX_CHOICES = 20
FIRST_WORDS = 8
SKIPPED_SAMPLE = 50
SPARE = 1000  # titles, headers and comments that a list at the limit may have beside its words
