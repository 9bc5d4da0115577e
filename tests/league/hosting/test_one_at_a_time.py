import asyncio
from concurrent.futures import ThreadPoolExecutor

from league.hosting.web import site


def _events_of_two_moves(first_waits_for_second):
    events = []

    async def both():
        queue = site.OneAtATime()
        second_is_done = asyncio.Event()

        async def first():
            events.append("first begins")
            await (second_is_done.wait() if first_waits_for_second else asyncio.sleep(0.01))
            events.append("first ends")

        async def second():
            events.append("second")
            second_is_done.set()

        async with asyncio.timeout(30):
            await asyncio.gather(queue.run(first), queue.run(second))

    # After a browser test, Playwright's event loop may be running in this thread.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, both()).result()
    return events


def test_moves_are_made_one_at_a_time(monkeypatch):
    monkeypatch.setattr(site, "_LONGEST_TURN_SECONDS", 60)
    assert _events_of_two_moves(False) == ["first begins", "first ends", "second"]


def test_a_move_that_is_stuck_holds_up_no_other():
    assert _events_of_two_moves(True) == ["first begins", "second", "first ends"]
