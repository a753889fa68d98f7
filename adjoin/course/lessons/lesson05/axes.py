"""The names of the four axes, in lesson 5's figures and worked answers."""

from adjoin.lines import ACROSS, DOWN, DOWN_LEFT, DOWN_RIGHT

AXIS_NAMES = {
    ACROSS: "across",
    DOWN: "down",
    DOWN_RIGHT: "down to the right",
    DOWN_LEFT: "down to the left",
}
