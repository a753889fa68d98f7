import pytest
from support.widgets import press, shown

from adjoin import draw
from adjoin.widgets.stepper import Frame, Stepper


def counting(number, **options):
    return Stepper(
        [Frame(draw(["x"]), f"Frame {n}", landmark=n == 3) for n in range(number)], **options
    )


def tick(stepper):
    stepper.clock.value += 1


def test_it_steps_both_ways_and_stops_at_the_ends():
    stepper, seen = counting(3), []
    for label in "Back", "Next", "Next", "Next", "Back":
        press(stepper, label)
        seen.append(stepper.index)
    assert seen == [0, 1, 2, 2, 1]
    assert stepper.slider.value == 2 and "Frame 1" in shown(stepper)


def test_it_plays_to_the_end_and_then_from_the_start():
    stepper = counting(3)
    stepper.toggle()
    for _ in range(4):
        tick(stepper)
    assert (stepper.index, stepper.is_playing) == (2, False)
    stepper.toggle()
    assert (stepper.index, stepper.is_playing) == (0, True)


def test_moving_by_hand_pauses_it_and_a_late_tick_does_nothing():
    stepper = counting(9)
    stepper.toggle()
    stepper.slider.value = 5
    tick(stepper)
    assert (stepper.index, stepper.is_playing) == (4, False)


def test_it_skips_to_a_landmark_and_then_to_the_end():
    stepper = counting(9)
    stepper.skip()
    assert stepper.index == 3
    stepper.skip()
    assert stepper.index == 8


def test_other_frames_can_be_loaded_wherever_it_stands():
    stepper = counting(9, start=8)
    stepper.load([Frame(None, "One"), Frame(None, "Two")])
    assert (stepper.frame.sentence, stepper.slider.value, stepper.slider.max) == ("One", 1, 2)
    assert stepper.static_picture().text == "Step 1 of 2. One"
    with pytest.raises(ValueError, match="at least one frame"):
        stepper.load([])


def test_a_picture_is_drawn_only_when_shown_and_its_error_shows():
    stepper = Stepper([Frame(None, "Fine"), Frame(lambda: 1 / 0, "Broken")])
    press(stepper, "Next")
    assert [type(error) for error in stepper.errors] == [ZeroDivisionError]


def test_the_running_line_of_a_long_listing_is_always_in_view():
    code = "\n".join(f"line_{number} = 0" for number in range(1, 61))
    stepper = Stepper([Frame(None, "", code=code, line=number) for number in range(1, 61)])
    for number in range(1, 61):
        stepper.go(number - 1)
        running = shown(stepper).split('class="adjoin-running')[1].split("</div>")[0]
        assert f"line_{number} " in running


def test_text_stays_text():
    markup = "<img src=x>"
    frame = Frame(None, markup, code=markup, variables={markup: markup}, answers=[markup])
    stepper = Stepper([frame])
    assert "<img" not in shown(stepper) + stepper.static_picture().svg
