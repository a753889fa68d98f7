from playwright.sync_api import expect


def test_the_figures_of_the_first_lessons_answer_to_clicks_and_typing(lab):
    lab.run_code(
        "from adjoin.course import figure",
        'figure("shared_rows")',
        'figure("file_and_board")',
        'figure("scripted_game")',
    )

    sharing = lab.output_of("shared_rows")
    sharing.get_by_role("button", name="Row 1, column 2").click()
    expect(sharing).to_contain_text("board[0], board[1] and board[2] lead to that same list")
    sharing.get_by_role("button", name="Three rows").click()
    sharing.get_by_role("button", name="Row 1, column 2").click()
    expect(sharing).to_contain_text("the change shows once")

    files = lab.output_of("file_and_board")
    files.get_by_role("textbox").fill("1 4\nx\nxxx \n")
    expect(files.get_by_role("button", name="Row 2, column 1")).to_have_count(0)
    files.get_by_role("button", name="Row 1, column 4").click()
    expect(files.get_by_role("textbox")).to_have_value("1 4\no\nxxxx\n")
    expect(files).to_contain_text("x wins.")

    game = lab.output_of("scripted_game")
    game.get_by_role("button", name="Next").click()
    expect(game).to_contain_text("Load which file? board.m")
