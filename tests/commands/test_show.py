import pytest
from support.games import classic_game

import adjoin
from adjoin.cli import main


def test_show_prints_the_board_and_its_lines_and_writes_the_picture(tmp_path, capsys):
    game, picture = classic_game("1212121"), tmp_path / "out.svg"
    adjoin.save(game, tmp_path / "g.m")
    assert main(["show", str(tmp_path / "g.m"), "--svg", str(picture)]) == 0
    assert capsys.readouterr().out.endswith(
        "6 |x|o| | | | | |\nx wins.\nx has a line from row 3, column 1 to row 6, column 1.\n"
    )
    assert picture.read_text(encoding="utf-8") == adjoin.draw(game).svg


def test_the_picture_never_replaces_a_board(tmp_path, capsys):
    adjoin.save(adjoin.Board.classic(), tmp_path / "g.m")
    assert main(["show", "classic", "--svg", str(tmp_path / "g.m")]) == 1
    assert "is a board" in capsys.readouterr().err
    assert adjoin.load(tmp_path / "g.m").board == adjoin.Board.classic()


def test_a_missing_file_is_a_message_and_not_a_traceback(capsys):
    assert main(["show", "clasic"]) == 1
    assert "Did you mean classic" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("flag", "words"), [("--help", "start"), ("--version", adjoin.__version__)]
)
def test_help_and_version(flag, words, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([flag])
    assert words in capsys.readouterr().out
