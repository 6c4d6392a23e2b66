"""How soon a table is playable on a slow network: `python -m tests.benchmarks.table_page [RUNS]`.

A time runs from asking for the page until the cards are drawn and the socket has brought its first snapshot, in
Chromium throttled to 1.6 Mbit/s and 150 ms, from `dizhu serve` over HTTP/1.1. The baseline is the same page with
compression refused. Exits 1 if a median with an empty cache is over 3 s.
"""

import sys
import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from engine.catalog import GAMES
from tests.support.servers import Server
from tests.system.browser.conftest import QUIET, find_chromium
from tests.system.browser.loading import Traffic
from tests.system.browser.phone import Phone

LIMIT_SECONDS = 3
COLD = "empty cache"
WATCH = """window.playable = new Promise((resolve) => {
  const isPlayable = () => document.querySelector("#table[data-connected=true] #hand [data-card]");
  const observer = new MutationObserver(() => isPlayable() && resolve(performance.now()));
  observer.observe(document, { attributes: true, childList: true, subtree: true });
})"""


def visits(browser, server, player, table_id, **headers):
    """Seconds, kilobytes and requests: with an empty cache, and then again."""
    phone = Phone(browser, server, extra_http_headers=headers)
    phone.log_in_as(player)
    phone.page.add_init_script(WATCH)
    traffic = Traffic(phone.page)
    traffic.throttle(bits_per_second=1_600_000, latency_ms=150)
    for _visit in range(2):
        traffic.urls, traffic.bytes = [], 0
        phone.page.goto(f"/t/{table_id}/")
        yield phone.page.evaluate("playable") / 1000, traffic.bytes / 1000, len(traffic.urls)
        phone.page.goto("about:blank")
    phone.context.close()


def measure(browser, server, game, runs):
    player = server.register()
    table_id = player.post("tables/", rules={"game": game}, hands=1, bots=2, clock=600)["id"]
    player.post(f"tables/{table_id}/ready/")
    cold, warm = zip(*(visits(browser, server, player, table_id) for _run in range(runs)), strict=True)
    refusing = {"Accept-Encoding": "identity"}
    plain, _warm = zip(*(visits(browser, server, player, table_id, **refusing) for _run in range(runs)), strict=True)
    return {COLD: cold, "second visit": warm, "baseline": plain}


def main(runs=5):
    slowest = 0
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder), pace=1) as server,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET)
        for game in GAMES:
            for case, results in measure(browser, server, game, runs).items():
                seconds, kilobytes, requests = map(median, zip(*results, strict=True))
                worst = max(results)[0]
                print(
                    f"{game:9} {case:13} {seconds:.2f} s (worst {worst:.2f}) {kilobytes:5.0f} KB {requests:3.0f} files"
                )
                slowest = max(slowest, seconds if case == COLD else 0)
    return slowest > LIMIT_SECONDS


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
