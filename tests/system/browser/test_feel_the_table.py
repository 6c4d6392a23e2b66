"""What a player hears, feels and sees move."""

from playwright.sync_api import expect

from tests.support.servers import eventually
from tests.system.browser.stacking import CHUXIONG, CLASSIC, KITTY, STRONG_HAND, StackedTable

# Notes what the page asks of the browser, and lets all of it happen.
SENSES = """
  window.sensed = { notes: 0, buzzes: [], flights: [] };
  const watch = (owner, name, note) => {
    const real = owner[name];
    owner[name] = function (...given) { note(this, ...given); return real.apply(this, given); };
  };
  watch(AudioScheduledSourceNode.prototype, "start", () => sensed.notes++);
  watch(Navigator.prototype, "vibrate", (_, pattern) => sensed.buzzes.push(pattern));
  watch(Element.prototype, "animate", (thing, frames) => {
    const place = thing.closest("#hand, .front, .ghost")?.classList[0];
    const [, x, y] = frames[2]?.transform?.match(/translate\\((.+?)px, (.+?)px/) ?? [];
    const { left, top } = thing.getBoundingClientRect();
    const end = document.elementFromPoint(left + Number(x ?? 0), top + Number(y ?? 0));
    sensed.flights.push(place === "ghost" ? `to ${end?.closest("[data-seat]")?.dataset.seat ?? "the middle"}` : place);
  });
"""

PEAKS = """async () => {
  const from = (name) => import(new URL(`shell/${name}.js`, document.querySelector("script[src$='/table.js']").src));
  const [{ Synth }, { TUNES }] = [await from("synth"), await from("tunes")];
  const peaks = {};
  for (const [name, voices] of Object.entries(TUNES)) {
    const synth = new Synth(new OfflineAudioContext(1, 44100, 22050));
    for (const voice of voices) synth.play(voice);
    const samples = (await synth.context.startRendering()).getChannelData(0);
    peaks[name] = samples.reduce((peak, sample) => Math.max(peak, Math.abs(sample)), 0);
  }
  return peaks;
}"""


def flights(phone):
    """Those since the last look."""
    return phone.page.evaluate("sensed.flights.splice(0)")


def test_cards_are_dealt_once_then_thrown_and_gathered_by_the_winner(new_phone, server):
    phone = new_phone(reduced_motion="no-preference")
    phone.context.add_init_script(SENSES)
    table, kitty = phone.table, "Qd Qd Jd Jd"
    others = StackedTable(server, CHUXIONG, ["Ks", "As Ac", "Ts"], kitty)
    others.show_on(phone)
    dealt = flights(phone)
    assert (dealt.count("hand"), set(dealt)) == (16, {"hand", "to 1", "to 2"})

    table.open(others.id)
    assert flights(phone) == []

    for seat, *move in [(0, "bid", 80), (1, "pass"), (2, "pass"), (0, "trump", "h")]:
        others.act(seat, *move)
    others.act(0, "bury", cards=kitty)
    expect(table.prompt).to_have_text("轮到你先出")
    flights(phone)
    for seat, card in enumerate(["Ks", "As", "Ts"]):
        others.act(seat, "play", cards=card)
    expect(table.front(1)).to_contain_text("赢 20 分")
    assert flights(phone) == ["front"] * 3

    others.act(1, "play", cards="Ac")
    expect(table.front(0)).to_be_empty()
    assert flights(phone) == ["to 1"] * 3 + ["front"]
    expect(phone.page.locator(".ghost")).to_have_count(0)


def test_a_turn_is_heard_felt_and_read_out_until_that_is_turned_off(phone, stacked):
    phone.context.add_init_script(SENSES)
    page, table = phone.page, phone.table
    others = stacked(CLASSIC, [STRONG_HAND, "9s 9c"], KITTY)
    table.press("bid-3")
    table.play("3c 3s")
    page.evaluate("sensed.buzzes = []")
    others.act(1, "play", cards="9s 9c")
    others.act(2, "pass")

    names = [client.user["display_name"] for client in others.clients]
    spoken = [f"{names[1]}: 对子, 黑桃9, 梅花9", f"{names[2]}: 不出", "轮到你了"]
    eventually(lambda: page.get_by_role("log").locator("p").all_text_contents()[-3:] == spoken)
    sensed = page.evaluate("sensed")
    assert (sensed["notes"] > 0, sensed["buzzes"], sensed["flights"]) == (True, [[60]], [])
    peaks = page.evaluate(PEAKS)
    assert {"bomb", "rocket", "aeroplane", "spring", "ruff", "dragon", "alarm"} < set(peaks)
    assert {name: peak for name, peak in peaks.items() if not 0.01 < peak < 0.5} == {}

    phone.tap("菜单")
    phone.tap("音效", "switch")
    phone.tap("振动提醒", "switch")
    phone.tap("关闭")
    sensed = page.evaluate("sensed")
    table.play("Ah Ac")
    others.act(1, "pass")
    others.act(2, "pass")
    expect(table.prompt).to_have_text("轮到你先出")
    assert page.evaluate("sensed") == sensed
