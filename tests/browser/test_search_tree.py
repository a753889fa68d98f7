from playwright.sync_api import expect


def test_stepping_a_tree_and_reordering_its_moves(lab):
    output = lab.run_code(
        "from adjoin import Board\n"
        "from adjoin.course import figure\n"
        'figure("move_order", Board.from_rows([" *  ", "xxo ", "*xoo"], connect=3, gravity=True))'
    )
    sentence, tree = output.get_by_role("status"), output.get_by_role("img")
    expect(output).to_contain_text("18 boards looked at")

    output.get_by_role("button", name="Back").click()
    expect(sentence).to_contain_text("at least 0 for o is at most 0 for x")
    output.get_by_role("button", name="Back").click()
    expect(sentence).to_contain_text("Cut, as alpha has reached beta")
    expect(tree).to_contain_text("α=0 β=0")  # noqa: RUF001
    output.get_by_role("button", name="Next cut").click()
    expect(sentence).to_contain_text("Done.")

    output.get_by_role("button", name="Try column 3 first").click()
    expect(output).to_contain_text("14 boards looked at")
    expect(sentence).to_contain_text("14 of the 29 boards")
