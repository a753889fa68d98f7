"""Time `adjoin arena` on made-up classes, and count its games.

Each student hands in the whole notebook of lesson 9, with its model answers. `searching_player`
moves at random some of the time, by a share that differs from student to student, but it always
does its search first. So all are as slow as the lesson's, and their true order is known. Five are
broken, each in its own way. With --quick there is no search, so only the arena itself is timed.
"""

import argparse
import csv
import json
import subprocess
import sys
import time
from pathlib import Path
from statistics import correlation
from tempfile import TemporaryDirectory

from adjoin.course.courses import DEFAULT_COURSE
from adjoin.course.notebooks import with_answers
from adjoin.files import kit_folder

LESSON = kit_folder("notebooks") / f"{DEFAULT_COURSE.exercises['searching_player'].lesson}.ipynb"
PLAYER = """
import os, random, time

def my_player(board):
    {}
"""
WORKING = """best = {best}
    return random.choice(board.legal_moves()) if random.random() < {share} else best"""
QUICK = "(board.winning_moves() or sorted(board.legal_moves(), key=lambda c: abs(c[1] - 3)))[0]"
BROKEN = {
    "loops": "while True: pass",
    "hangs in a call": "return sum(range(10**15))",
    "sleeps": "time.sleep(1000)",
    "crashes": "os._exit(1)",
    "fills the memory": "return [bytes(range(256)) * 10**5 for _ in range(10**6)]",
}


def write_class(folder: Path, size: int, quick: bool) -> dict[str, float]:
    """Write the submissions, and return each working player's share of random moves."""
    working = size - len(BROKEN)
    random_shares = {
        f"student{number:03}.ipynb": 0.8 * number / working for number in range(working)
    }
    best = QUICK if quick else "searching_player(board)"
    bodies = {name: WORKING.format(best=best, share=share) for name, share in random_shares.items()}
    bodies |= {f"{name}.ipynb": body for name, body in BROKEN.items()}
    lesson = with_answers(json.loads(LESSON.read_bytes()))
    folder.mkdir(parents=True)
    for name, body in bodies.items():
        cell = {"cell_type": "code", "metadata": {}, "source": PLAYER.format(body)}
        content = json.dumps(lesson | {"cells": [*lesson["cells"], cell]})
        (folder / name).write_text(content, encoding="utf-8")
    return random_shares


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="*", type=int, default=[30])
    parser.add_argument("--quick", action="store_true", help="players that do not search")
    parser.add_argument("--keep", type=Path, help="a new folder, to hold the classes and results")
    arguments = parser.parse_args()
    print("students  seconds  games  a student  withdrawn  of them broken  correlation")
    for size in arguments.sizes:
        with TemporaryDirectory() as scratch:
            folder = (arguments.keep or Path(scratch)) / str(size)
            random_shares = write_class(folder / "class", size, arguments.quick)
            command = ["-m", "adjoin", "arena", "class", "--csv", "ranks.csv", "--report", "page"]
            started = time.perf_counter()
            subprocess.run(
                [sys.executable, *command], cwd=folder, stdout=subprocess.PIPE, check=True
            )
            seconds = time.perf_counter() - started
            with (folder / "ranks.csv").open(encoding="utf-8-sig", newline="") as file:
                rows = list(csv.DictReader(file))
        games = sum(int(row["games"]) for row in rows if row["rating"]) // 2
        out = [Path(row["submission"]).stem for row in rows if not row["rating"]]
        ranked = [row for row in rows if row["rank"]]
        strengths = [-random_shares[row["submission"]] for row in ranked]
        agreement = correlation(strengths, [int(row["rating"]) for row in ranked])
        figures = f"{size:8} {seconds:8.0f} {games:6} {games / size:10.1f} {len(out):10}"
        print(f"{figures} {len(BROKEN.keys() & out):15} {agreement:12.2f}", flush=True)


if __name__ == "__main__":
    main()
