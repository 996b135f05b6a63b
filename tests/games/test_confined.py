"""Calls in a child process."""

import os
import sys

import pytest

from games.files.confined import MB, Child, Died, TooMuchMemory, memory_of, return_large_blocks, run_confined

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")

SWALLOWS_THE_ERROR = """
kept = []
try:
    while True:
        kept.append(bytearray(2**20))
except MemoryError:
    kept.clear()
"""


@pytest.fixture
def child():
    child = Child()
    yield child
    child.close()


def test_the_cap_holds_for_one_call(child):
    with pytest.raises(TooMuchMemory):
        child.call(bytearray, (60 * MB,), 30 * MB)
    assert child.call(eval, (f"len(bytearray({60 * MB}))",))[0] == 60 * MB
    with pytest.raises(ValueError, match="otter"):
        child.call(int, ("otter",), 200 * MB)


def test_a_parser_that_hides_running_out_is_found_out(child):
    with pytest.raises(TooMuchMemory):
        child.call(exec, (SWALLOWS_THE_ERROR, {}), 30 * MB)


@pytest.mark.parametrize(("growth", "error"), [(30 * MB, TooMuchMemory), (0, Died)])
def test_a_child_that_aborts(child, growth, error):
    with pytest.raises(error):
        child.call(os.abort, (), growth)


def test_a_child_starts_no_process_of_its_own(child):
    nested = (
        "__import__('games.files.confined').files.confined.run_confined(__import__('os').getpid, **limits)"
    )
    assert child.call(eval, (nested, {"limits": {"growth": MB, "seconds": 9}}))[0] == child.pid
    assert run_confined(os.getppid, growth=30 * MB, seconds=30) == os.getpid()


def test_an_earlier_peak_is_not_blamed_on_the_next_file():
    child = Child()
    try:
        child.call(exec, ("bytearray(100 * 2**20)",))
        assert child.call(len, ("small",), 104 * MB)[0] == 5
    finally:
        child.close()


def test_large_blocks_go_back_to_the_system(child):
    child.call(return_large_blocks, ())
    before = memory_of(child.pid)
    # The block that is kept lies above the freed one, where it would pin a heap.
    work = f"b'x' * {25 * MB}; freed = b'x' * {20 * MB}; sys.kept = b'x' * {2 * MB}; del freed"
    child.call(exec, (f"import sys; {work}", {}))
    assert memory_of(child.pid) - before < 10 * MB


def test_a_child_that_is_stuck_at_its_cap_is_ended(child):
    stuck = SWALLOWS_THE_ERROR.replace("kept.clear()", "while True: pass")
    with pytest.raises(TooMuchMemory):
        child.call(exec, (stuck, {}), 30 * MB)
