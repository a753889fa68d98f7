"""The arena's page, opened from the disk and clicked."""

import pytest
from playwright.sync_api import expect
from support.submissions import ARENA, adjoin, write_files

PLAYER = "def my_player(board):\n    return board.legal_moves()[{}]"
NAME = "R&D's ${x} &lt;b&gt;.py"


@pytest.mark.slow
def test_games_replay_with_no_kernel_and_names_stay_text(browser, tmp_path):
    write_files(tmp_path / "class", {NAME: PLAYER.format(0), "right.py": PLAYER.format(-1)})
    options = ["--report", "page", "--levels", "easy", "--rounds", "2"]
    assert adjoin(*ARENA, "class", *options, cwd=tmp_path).returncode == 0
    with browser.new_context() as context:
        page, errors = context.new_page(), []
        page.on("pageerror", errors.append)
        page.goto((tmp_path / "page/index.html").as_uri())
        status, pieces = page.locator("#status"), page.locator("#board .piece")

        page.locator(".ratings").get_by_role("button", name=NAME).click()
        expect(page.locator("#whose")).to_have_text(f"The games of {NAME}")
        expect(page.locator("#games button")).to_have_count(4)
        page.get_by_label("To the start").click()
        expect(pieces).to_have_count(0)
        for key in ["ArrowRight"] * 3 + ["ArrowLeft"]:
            page.keyboard.press(key)
        expect(pieces).to_have_text(["x", "o"])

        page.locator(".meetings .won").first.click()
        expect(page.locator("#games button")).to_have_count(2)
        page.locator("#games button", has_text="Beat").first.click()
        expect(status).to_contain_text("wins.")  # It plays to the end by itself.
        assert page.locator("#board .piece circle[style]").count() >= 4
    assert not errors
