import asyncio
from concurrent.futures import ThreadPoolExecutor


def run_async(test):
    async def within_a_limit():
        async with asyncio.timeout(30):
            await test()

    # After a browser test, Playwright's event loop may be running in this thread.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, within_a_limit()).result()
