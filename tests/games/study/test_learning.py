from games.study import Question, Round, choose, remember

DAY = 740_000


def test_intervals_grow_while_a_word_is_known_and_fall_back_when_it_is_missed():
    memory, day, gaps = None, DAY, []
    for _ in range(4):
        memory = remember(memory, True, day)
        gaps.append(memory.due - day)
        day = memory.due
    assert memory.known and gaps == sorted(set(gaps)) and gaps[0] <= 3
    missed = remember(memory, False, day)
    assert not missed.known and missed.due == day + 1


def test_a_missed_word_is_known_only_once_it_is_right_on_a_later_day():
    memory = remember(None, False, DAY)
    for _ in range(3):
        memory = remember(memory, True, DAY)
    assert not memory.known and not memory.is_due(DAY) and memory.is_due(DAY + 1)
    assert remember(memory, True, DAY + 1).known


def test_a_word_that_was_answered_under_a_wrong_clock_is_due_once_the_clock_is_right():
    memory = remember(None, True, DAY + 40)
    assert memory.is_due(DAY) and remember(memory, True, DAY).due < DAY + 10


def test_a_round_ends_even_if_nothing_is_ever_right():
    current = Round(tuple(Question(1, key, "word", str(key)) for key in range(10)))
    while current.queue:
        assert current.size == 10
        current = current.after_miss()
    assert (current.turn, current.right, len(current.missed)) == (30, 0, 10)


def test_a_round_takes_the_last_few_words_too():
    assert [len(choose(range(count))) for count in (3, 12, 13)] == [3, 12, 10]
