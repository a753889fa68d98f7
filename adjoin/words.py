"""Parts of the sentences in the kit's messages: lists, plurals and "Did you mean"."""

from collections.abc import Iterable
from difflib import get_close_matches


def join_words(items: Iterable[object], joiner: str = "and") -> str:
    """Join the items with commas, and with `joiner` before the last.

    >>> join_words("ACG")
    'A, C and G'
    """
    words = [str(item) for item in items]
    return f" {joiner} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def pluralise(number: int, noun: str) -> str:
    """Write a number and its noun, with an s unless the number is 1.

    >>> pluralise(1, "row"), pluralise(6, "row")
    ('1 row', '6 rows')
    """
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def closest_name(name: str, names: Iterable[str], similarity: float = 0.6) -> str | None:
    """Find the other name that is spelt most like `name`, ignoring case, or None if none is close.

    `similarity` is the least that counts as close, from 0 (anything) to 1 (only case differs).

    >>> closest_name("Gravty", ["connect", "gravity"])
    'gravity'
    """
    folded = {each.casefold(): each for each in names if each != name}
    close = get_close_matches(name.casefold(), folded, n=1, cutoff=similarity)
    return folded[close[0]] if close else None


def did_you_mean(name: str, names: Iterable[str]) -> str:
    """Suggest the closest name, or else one that contains `name`. Return "" if there is neither.

    >>> did_you_mean("beta", ["08_minimax", "09_alpha_beta"])
    "Did you mean '09_alpha_beta'?"
    """
    names = list(names)
    containing = (each for each in names if name and name.casefold() in each.casefold())
    found = closest_name(name, names) or next(containing, None)
    return f"Did you mean {found!r}?" if found else ""
