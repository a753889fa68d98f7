"""Reads the numbers in a generated question's sentences, and checks its sums exactly."""

import re
from fractions import Fraction

NUMBER = r"[-−]?\d+(?:\.\d+)?"


def exact(number):
    return Fraction(number.replace("−", "-"))


def numbers_in(sentence):
    """Return the numbers in a sentence, apart from those in names such as h1."""
    return [exact(each) for each in re.findall(rf"(?<![\w.]){NUMBER}", sentence)]


def checked_results(sentence):
    """Assert that every equation in a sentence is exactly true. Return their right sides."""
    results = []
    for left, right in re.findall(rf"(?<![\w.])([−(]*\d[\d.()+−×/ ]*) = ({NUMBER})", sentence):
        code = re.sub(r"[\d.]+", r"exact('\g<0>')", left.replace("×", "*").replace("−", "-"))
        assert eval(code) == exact(right), sentence
        results.append(exact(right))
    return results


def check_remarks(question, replies_by_phrase):
    """Assert that each remark names one mistake, and is made on the reply that it gives."""
    for reply, remark in question.wrong.items():
        given = [each for phrase, each in replies_by_phrase.items() if phrase in remark]
        assert given == [exact(str(reply))], remark
    said = " ".join([question.prompt, question.why, *question.wrong.values()])
    assert not re.search(r"\.\d{4}|\.\d*0\b|\de|-\d|−0(?!\.\d)|[+−×] −", said), said
