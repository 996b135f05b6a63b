import asyncio
from itertools import count

from hypothesis import given
from hypothesis import strategies as st

from bot.chat.replies import BOARD, Reply
from bot.telegram.queues import ChatQueue, QueuedReply
from bot.telegram.rate_limits import ChatRateLimiter, GlobalRateLimiter, Rank, SlidingWindow


def sending_times(chat, gaps):
    pacer, now, times = ChatRateLimiter(), 0.0, []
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
    pacer = ChatRateLimiter()
    assert [pacer.reserve(1, 0) for _ in range(10)][-1] > 0
    assert pacer.reserve(2, 0) == pacer.reserve(1, 60) == 0


@given(
    st.sampled_from([1, 1.875, 15, 30, 100]),
    st.lists(st.tuples(st.sampled_from(Rank), st.sampled_from([0, 0, 0, 0.01, 2]))),
)
def test_all_chats_together_keep_to_the_rate(rate, wishes):
    allowance, now, times = SlidingWindow(rate), 0.0, [0.0]
    allowance.spend(now)
    for rank, gap in [*wishes, *[(Rank.REPLY, 0)] * 120]:
        now = max(now + gap, allowance.next_at(rank))
        allowance.spend(now)
        times.append(now)
    assert most_within(1, times) <= rate
    assert rate % 1 or times[-1] - times[-101] <= 100 / rate * 1.1


def test_calls_that_were_held_up_together_count_from_their_arrival():
    allowance, starts = SlidingWindow(30), [1 + number / 25 for number in range(30)]
    allowance.answered(0, 0.1)
    for start in starts:
        allowance.spend(start)
    for start in starts:
        allowance.answered(start, 2.5)
    assert 3.4 <= allowance.next_at(Rank.REPLY) < 3.5


def test_a_reply_need_not_wait_beside_any_number_of_reminders():
    allowance, now = SlidingWindow(30), 0.0
    for _ in range(200):
        now = max(now, allowance.next_at(Rank.TIMED))
        allowance.spend(now)
        assert allowance.next_at(Rank.REPLY) <= now


async def test_replies_go_first_and_of_them_those_of_a_chat_at_rest():
    limiter, order, now = GlobalRateLimiter(200), [], asyncio.get_running_loop().time()

    async def send(chat, rank, since):
        while not await limiter.take(chat, rank, since):
            rank = Rank.REPLY
        order.append(chat)

    for _ in range(40):
        limiter._window.spend(now)
    wishes = [
        (1, Rank.TIMED, now),
        (2, Rank.FRAME, now),
        (3, Rank.REPLY, now - 20),
        (4, Rank.REPLY, now),
        (5, Rank.TIMED, now),
    ]
    sending = asyncio.gather(*(send(*wish) for wish in wishes))
    await asyncio.sleep(0)
    limiter.hurry(5, Rank.REPLY)
    await sending
    assert set(order[:2]) == {4, 5} and order[2:] == [3, 2, 1]


def test_in_a_busy_group_boards_merge_and_neither_they_nor_other_answers_starve():
    queue, ids, sent = ChatQueue(lambda _: None), count(1), ""
    for _ in range(3):
        queue.add(QueuedReply(next(ids), Reply(-1, "t"), 0))
    for _ in range(9):
        for game in "abcd":
            queue.add(QueuedReply(next(ids), Reply(-1, game, merge=BOARD + game), 0))
        sent += queue.take(0).reply.text
        queue.done(None)
    assert sent == "abtcdtabt"


def test_an_edit_that_overtakes_a_cards_posting_still_posts_and_tidies():
    queue = ChatQueue(lambda _: None)
    queue.add(QueuedReply(1, Reply(-1, "old", merge="card", tidy=True), 0))
    queue.add(QueuedReply(2, Reply(-1, "new", merge="card", refresh=True, expires=5), 0))
    assert queue.take(0).reply == Reply(-1, "new", merge="card", tidy=True)
