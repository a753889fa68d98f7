"""Text in figures has enough contrast, in both themes."""

import pytest

from adjoin.pictures import palette

TINTS = [*palette.OUTCOME_TINTS.values(), palette.MARK_TINT, palette.BLUE_TINT, palette.BLANK]
INKS = [palette.INK, palette.MUTED, palette.GOOD, palette.BAD, palette.BLUE, palette.VIOLET]
PAIRS = [(ink, palette.PAPER) for ink in INKS] + [(palette.INK, tint) for tint in TINTS]


def luminance(colour):
    digits = colour[1:] if len(colour) == 7 else "".join(digit * 2 for digit in colour[1:])
    red, green, blue = (((part / 255 + 0.055) / 1.055) ** 2.4 for part in bytes.fromhex(digits))
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@pytest.mark.parametrize("pair", PAIRS)
def test_contrast_is_what_the_accessibility_guidelines_ask(pair):
    for colours in (pair, map(palette.DARK_THEME.get, pair)):
        darker, lighter = sorted(map(luminance, colours))
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5
