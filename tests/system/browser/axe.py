"""axe-core's findings on a page. It comes from npm with `make lint`, so a test that asks skips until then."""

from functools import cache

from tests.support import ROOT
from tests.support.requirements import require

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
GRAVE = {"serious", "critical"}

# Colours are judged as they will stay, not half-way through a fade.
_RUN = """async () => {
  const ending = document.getAnimations().filter(({ effect }) => effect.getComputedTiming().endTime < Infinity);
  await Promise.allSettled(ending.map(({ finished }) => finished));
  return (await axe.run({ resultTypes: ["violations"], preload: false })).violations;
}"""


def require_axe():
    require(AXE.exists(), "axe-core is not installed: run `npm install`")


def serious_findings(page):
    """A line for each element at fault in a Playwright page, so a test says `serious_findings(page) == []`."""
    require_axe()
    if not page.evaluate("'axe' in window"):
        page.evaluate(_source())  # unlike a script tag, this is not subject to the page's content policy
    return [
        f"{rule['id']} at {' '.join(node['target'])}: {' '.join(node['failureSummary'].split())}"
        for rule in page.evaluate(_RUN)
        for node in rule["nodes"]
        if node["impact"] in GRAVE
    ]


@cache
def _source():
    return f"() => {{ {AXE.read_text('utf-8')}\n }}"
