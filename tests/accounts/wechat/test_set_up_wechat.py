from config.ops import doctor
from config.settings import wechat as variables


def test_half_a_pair_is_off_and_the_doctor_names_the_other_half(monkeypatch, settings):
    settings.DIZHU_WECHAT_STAND_IN = ""
    for name, value in {
        "APP_ID": " wx1\n",
        "APP_SECRET": "s1",
        "WEBSITE_SECRET": "s2",
        "MINI_PROGRAM_ID": "wx3",
    }.items():
        monkeypatch.setenv(f"DIZHU_WECHAT_{name}", value)

    assert variables.apps() == {"app": {"id": "wx1", "secret": "s1"}}
    assert [line.partition(",")[0] for line in doctor.check_wechat()] == [
        "DIZHU_WECHAT_WEBSITE_SECRET is set but DIZHU_WECHAT_WEBSITE_ID is not",
        "DIZHU_WECHAT_MINI_PROGRAM_ID is set but DIZHU_WECHAT_MINI_PROGRAM_SECRET is not",
    ]


def test_the_doctor_objects_to_a_stand_in():
    assert [line.split()[0] for line in doctor.check_wechat()] == ["DIZHU_WECHAT_STAND_IN"]
