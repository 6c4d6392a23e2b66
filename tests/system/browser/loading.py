"""What a page costs to load, as Chromium's own network panel counts it."""

import re


class Traffic:
    """Empties the cache, and then counts every response with its headers."""

    def __init__(self, page):
        self.urls, self.bytes = [], 0
        self._session = page.context.new_cdp_session(page)
        self._fetched = set()
        self._session.on("Network.requestWillBeSent", self._note_request)
        self._session.on("Network.loadingFinished", self._note_size)
        self._session.send("Network.enable")
        self._session.send("Network.clearBrowserCache")

    @property
    def static_url(self):
        return re.search(r"/static/\w+/", " ".join(self.urls))[0]

    def throttle(self, *, bits_per_second, latency_ms):
        rates = dict.fromkeys(["downloadThroughput", "uploadThroughput"], bits_per_second / 8)
        self._session.send("Network.emulateNetworkConditions", {"offline": False, "latency": latency_ms, **rates})

    def _note_request(self, event):
        if not event["request"]["url"].startswith("data:"):
            self.urls.append(event["request"]["url"])
            self._fetched.add(event["requestId"])

    def _note_size(self, event):
        if event["requestId"] in self._fetched:
            self.bytes += event["encodedDataLength"]
