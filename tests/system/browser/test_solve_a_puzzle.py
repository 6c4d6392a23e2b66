from playwright.sync_api import expect


def press(page, name):
    page.locator(f"[data-control={name}]:enabled").tap()


def play(page, *ranks):
    held = page.locator("#hand .held[aria-pressed=false]")
    for rank in ranks:
        held.and_(page.locator(f"[data-card^='{rank}']")).first.tap(position={"x": 8, "y": 20})
    press(page, "play")


def test_a_newcomer_misses_a_puzzle_takes_it_back_and_solves_it(phone):
    page, verdict = phone.page, phone.page.locator("#verdict")
    page.goto("/")
    phone.tap("去解题", "link")
    phone.tap("开始解题")
    expect(page.locator("#rating")).to_contain_text("1000")

    page.goto("/puzzles/3gt637/")  # 5KA as a farmer, before the landlord's A
    expect(page.locator("[data-hand='2'] .card")).to_have_count(3)
    play(page, "5")
    expect(verdict).to_have_text("输了")
    expect(page.locator("#rating")).to_contain_text("878−122")
    press(page, "take-back")
    press(page, "hint")
    expect(verdict).to_contain_text("单张")
    press(page, "hint")
    press(page, "play")
    expect(verdict).to_contain_text("解开了！")
    expect(verdict).to_contain_text("顶牌")
    press(page, "onward")
    expect(verdict).to_contain_text("只有一种出法能赢")
    assert "3gt637" not in page.url


def test_a_stranger_taps_in_a_position_and_steps_through_its_answer(phone):
    page = phone.page
    page.goto("/endgame/edit/")
    for card in ("3s", "3s", "Ts", "Ks"):
        page.locator(f"#keypad [data-card='{card}']").tap()
    page.locator("#erase").tap()
    page.locator("[name=second]").tap()
    for card in ("As", "X"):
        page.locator(f"#keypad [data-card='{card}']").tap()
    phone.tap("看答案")
    expect(page.locator("#verdict")).to_have_text("答案：第 1 步，共 3 步")
    expect(page.locator("#hand .held")).to_have_count(1)
    press(page, "forward")
    press(page, "forward")
    expect(page.locator("#hand .held")).to_have_count(0)
    press(page, "again")
    play(page, "3", "3")
    expect(page.locator("#verdict")).to_have_text("对了！继续")
    press(page, "skip")
    expect(page.locator("[name=second]")).to_have_value("AX")
