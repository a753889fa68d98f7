"""The notebooks, names and saved games of every release work with this package.

These tests use only what `docs/api.md` lists. Whatever declares or checks an exercise runs in a
process of its own, since that lasts as long as the process.
"""

import json
import re

import pytest
from support.releases import RELEASES, run_cells

import adjoin
from adjoin.course import ask, figure, progress

QUICK_NOTEBOOKS = ("00", "01", "02", "03", "04", "05", "06", "07", "08", "11", "pl", "pr")


def each(items_of):
    return [(release, item) for release in RELEASES for item in items_of(release)]


def cells_of(release, notebook):
    cells = json.loads((release.files / "notebooks" / f"{notebook}.ipynb").read_bytes())["cells"]
    code = [cell for cell in cells if cell["cell_type"] == "code"]
    return [("".join(cell["source"]), cell["metadata"].get("tags", [])) for cell in code]


def checked_in(cells):
    return [re.search(r"check\((\w+)", source)[1] for source, tags in cells if "check" in tags]


@pytest.mark.parametrize(
    ("release", "notebook"),
    [
        pytest.param(*pair, marks=() if pair[1].startswith(QUICK_NOTEBOOKS) else pytest.mark.slow)
        for pair in each(lambda release: release.notebooks)
    ],
    ids=str,
)
def test_a_notebook_runs_as_it_was_handed_out(release, notebook, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cells = cells_of(release, notebook)
    shown = run_cells([source for source, _ in cells])
    verdicts = [text for text, (_, tags) in zip(shown, cells, strict=True) if "check" in tags]
    names = checked_in(cells)
    assert sorted(names) == sorted(release.names["exercises"].get(notebook, []))
    for name, verdict in zip(names, verdicts, strict=True):
        assert name in verdict and "not attempted" in verdict


@pytest.mark.slow
@pytest.mark.parametrize(("release", "lesson"), each(lambda r: r.names["exercises"]), ids=str)
def test_every_check_passes_with_the_released_answers(release, lesson, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cells = cells_of(release, lesson)
    names, sources = checked_in(cells), []
    for source, tags in cells:
        if "answer" in tags:
            source += f"\n\n\n{release.answers[names.pop(0)]}"
        elif "check" in tags:
            source = f"verdict = {source}\nassert verdict, verdict"
        sources.append(source)
    run_cells(sources)
    assert not names


@pytest.mark.parametrize(("release", "lesson"), each(lambda r: r.names["exercises"]), ids=str)
def test_a_lesson_has_its_exercises_in_their_order(release, lesson):
    others = {"project_adjoin_the_spheres": "project", "project_your_own_player": "own_player"}
    for spelling in [lesson, others.get(lesson) or int(lesson[:2])]:
        listed = re.findall(r"`(\w+)`", repr(progress(spelling)))
        released = [name for name in listed if name in release.answers]
        assert released == release.names["exercises"][lesson]


@pytest.mark.parametrize("release", RELEASES, ids=str)
def test_every_question_can_be_asked(release):
    for name in release.names["questions"]:
        assert ask(name) is not None


@pytest.mark.parametrize("release", RELEASES, ids=str)
def test_every_figure_is_known_by_its_name(release):
    """The notebooks draw them. Here, a figure that is found refuses its arguments instead."""
    too_many = [None] * 20
    with pytest.raises(ValueError, match="no_such_figure"):
        figure("no_such_figure", *too_many)
    for name in release.names["figures"]:
        with pytest.raises(TypeError):
            figure(name, *too_many)


@pytest.mark.parametrize(("release", "name"), each(lambda release: release.games), ids=str)
def test_a_saved_game_loads_whole(release, name, tmp_path):
    game, held = adjoin.load(release.unpack(tmp_path) / f"games/{name}.m"), release.games[name]
    for board, facts in [(game.start, held["start"]), (game.board, held["board"])]:
        assert facts == {
            "rows": ["".join(row) for row in board.grid],
            "players": "".join(board.players),
            **{key: getattr(board, key) for key in ["turn", "connect", "gravity", "winner"]},
        }
    assert [list(cell) for cell in game.moves] == held["moves"]
    assert [list(cell) for cell in game.undone] == held.get("undone", [])
    assert (game.description, game.puzzle) == (held["description"], held["puzzle"])
    assert game.seats == held.get("seats", {})
    assert not game.warnings
