"""Where a thread's updates are not shown, they wait for a tick of the browser's clock."""

import threading

import pytest
from ipykernel.thread import BaseThread

import adjoin
from adjoin.widgets import front_end
from adjoin.widgets.lifetime import descendants


@pytest.fixture(params=[False, True], ids=["Play", "clicked clock"])
def game(request, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(front_end, "SHOWS_THREAD_UPDATES", False)
    monkeypatch.setattr(front_end, "IS_VERSION_7", request.param)
    view = adjoin.play(computer={"o": lambda board: board.legal_moves()[0]})
    yield view
    view.close()


def test_the_reply_is_drawn_at_the_next_tick_and_then_the_clock_stops(game):
    [clock] = (part for part in descendants(game) if "adjoin-clock" in part._dom_classes)
    senders = set()
    for part in descendants(game):
        part.observe(lambda _: senders.add(threading.current_thread()))

    game.surface.buttons[0, 3].click()
    game.model.background.wait()
    assert len(game.game.moves) == 2
    assert clock.playing and "o: row" not in game.surface.picture.value

    clock.value += 1
    assert not clock.playing and "o: row 6, column 1" in game.surface.picture.value
    assert (senders, game.errors) == ({threading.main_thread()}, [])


def test_a_click_that_the_kernel_answers_in_a_thread_of_its_own_is_drawn_at_once(game):
    thread = BaseThread(name="subshell")
    thread.io_loop.add_callback(game.surface.buttons[0, 3].click)
    thread.stop()
    thread.start()
    thread.join()
    assert "x: row 6, column 4" in game.surface.picture.value
