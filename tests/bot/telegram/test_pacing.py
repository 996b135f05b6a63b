from hypothesis import given
from hypothesis import strategies as st

from bot.telegram.pacing import Pacer


def sending_times(chat, gaps):
    pacer, now, times = Pacer(), 0.0, []
    for gap in gaps:
        now += gap
        now += pacer.reserve(chat, now)
        times.append(now)
    return times


def most_within(seconds, times):
    return max(sum(start <= time <= start + seconds for time in times) for start in times)


GAPS = st.lists(st.sampled_from([0, 0, 0, 0.1, 1, 5, 70]), min_size=30, max_size=80)


@given(GAPS)
def test_a_group_gets_at_most_twenty_messages_in_any_minute(gaps):
    assert most_within(60, sending_times(-1, gaps)) <= 20


@given(GAPS, st.integers(1, 30))
def test_a_private_chat_gets_one_a_second_after_a_short_burst(gaps, seconds):
    assert most_within(seconds, sending_times(1, gaps)) <= seconds + 3


def test_a_busy_group_gets_nearly_all_that_it_may():
    assert most_within(60, sending_times(-1, [0] * 40)) >= 19


def test_a_chat_at_rest_does_not_wait_for_others():
    pacer = Pacer()
    assert [pacer.reserve(1, 0) for _ in range(10)][-1] > 0
    assert pacer.reserve(2, 0) == pacer.reserve(1, 60) == 0
