"""What the shell does for every screen, on a slow network."""

from tests.brink.web.app.helpers import middle_of, tap, tap_quickly, touch_all

BOARD = "/board?as=ussr&at=omsk&warsaw=A"


def keys(letters):
    return [f"#key-{letter}" for letter in letters]


def test_quick_taps_show_at_once_and_all_count_in_order(phone):
    phone.goto(BOARD)
    held = []
    phone.route("**/board?*", lambda route: held.append(route), times=1)
    touch_all(phone, *keys("MMRRC"))
    assert phone.locator("#queue .icon").count() == 5
    held[0].continue_()
    tap_quickly(phone)
    assert "omsk=M+M+R+R+C&" in phone.url
    phone.go_back()
    phone.wait_for_selector("h2:has-text('line 5')")
    assert "omsk=M+M+R+R&" in phone.url


def test_taps_on_the_board_wait_their_turn_and_outlast_a_reload(phone):
    phone.goto(BOARD)
    touch_all(phone, *keys("MM"), ".board [data-city=moscow] .name", *keys("RC"))
    phone.reload()
    phone.wait_for_url(lambda url: "moscow=R+C&" in url)
    assert "omsk=M+M&" in phone.url


def test_what_is_typed_is_kept_until_it_is_accepted(phone):
    phone.goto("/record")
    phone.fill("[name=usa]", "Bo")
    phone.check("[value=both]")
    tap(phone, "#sections .name")
    phone.goto("/record")
    assert (phone.input_value("[name=usa]"), phone.is_checked("[value=both]")) == ("Bo", True)
    tap(phone, "form .main")
    phone.goto("/record")
    assert phone.input_value("[name=usa]") == ""


def test_an_impatient_tap_sends_no_form_twice(phone, folder):
    phone.goto("/record")
    x, y = middle_of(phone, "form .main")
    while phone.url.endswith("/record"):
        phone.touchscreen.tap(x, y)
    phone.wait_for_selector(".record")
    assert len(list(folder.glob("*.json"))) == 1


def test_a_tap_for_a_choice_that_is_gone_is_owned_up_to(phone):
    phone.goto(BOARD)
    tap_quickly(phone, "#done", *keys("MM"))
    assert "last 2 taps were not taken" in phone.inner_text("#problem")
