"""Long searches among threads, signals and forked processes."""

import multiprocessing
import os
import signal
import threading
from pathlib import Path

import pytest

from puzzles import tiles

ENDLESS = tiles.generate(size="12x12", labels=8, seed=1).file
MACMAHON = Path(__file__).parents[2] / "puzzles/examples/data/macmahon.txt"
LONGEST_WAIT = 120


def test_a_limit_is_no_error():
    count = tiles.count(ENDLESS, time_limit=0.01)
    assert (count.search, bool(count)) == ("stopped", False)


def test_another_thread_runs_during_a_search_and_ctrl_c_stops_it():
    searching = threading.Event()

    def interrupt():
        searching.wait(LONGEST_WAIT)
        signal.raise_signal(signal.SIGINT)

    # A job that a shell starts in the background ignores the signal.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=interrupt).start()
    with pytest.raises(KeyboardInterrupt) as stopped:
        tiles.count(ENDLESS, time_limit=LONGEST_WAIT, progress=lambda *_: searching.set())
    assert stopped.value.result.reason == "it was interrupted"


def test_progress_is_heard_on_the_calling_thread_and_may_raise():
    def progress(steps, fraction):
        raise LookupError(threading.current_thread())

    with pytest.raises(LookupError) as raised:
        tiles.count(ENDLESS, time_limit=LONGEST_WAIT, progress=progress)
    assert raised.value.args == (threading.current_thread(),)


def count_on_two_threads():
    return tiles.count(MACMAHON, threads=2)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="this system does not fork")
def test_a_search_on_several_threads_works_after_a_fork():
    assert count_on_two_threads().solutions == 106_624
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(count_on_two_threads).get(LONGEST_WAIT).solutions == 106_624
