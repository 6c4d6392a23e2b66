import asyncio
from concurrent.futures import ThreadPoolExecutor


def run_apart(coroutine):
    """On a thread of its own, because a browser test may have left an event loop running on this one."""
    with ThreadPoolExecutor() as thread:
        return thread.submit(asyncio.run, coroutine).result()
