import math
import random


def playout(board):
    return board if board.is_over else playout(board.play(random.choice(board.legal_moves())))


def playout(board):
    while moves := board.legal_moves():
        board = board.play(moves[random.randrange(len(moves))])
    return board


def playout(board):
    while True:
        if board.is_over:
            return board
        board = board.play(random.choice(board.winning_moves() or board.legal_moves()))


def final_points(board):
    winners = board.winner or board.players
    return {letter: (letter in winners) / len(winners) for letter in board.players}


def final_points(board):
    if not board.winner:
        return dict.fromkeys(board.players, 1 / len(board.players))
    return dict.fromkeys(board.players, 0) | {board.winner: 1}


def final_points(board):
    points = {}
    for letter in reversed(board.players):
        points[letter] = float(letter == board.winner) if board.winner else 1 / len(board.players)
    return points


def ucb(points, visits, parent_visits):
    if not visits:
        return float("inf")
    return points / visits + 1.4 * (math.log(parent_visits) / visits) ** 0.5


def ucb(points, visits, parent_visits):
    if visits > 0:
        return (points + 1.4 * math.sqrt(visits * math.log(parent_visits))) / visits
    return math.inf


def ucb(points, visits, parent_visits):
    try:
        average = points / visits
    except ZeroDivisionError:
        return math.inf
    return average + math.sqrt(1.96 * math.log(parent_visits) / visits)


def select_move(node):
    scores = {c: ucb(n["points"], n["visits"], node["visits"]) for c, n in node["children"].items()}
    return max(scores, key=scores.get)


def select_move(node):
    best, best_cell = -1, None
    for cell, child in node["children"].items():
        if child["visits"] == 0:
            return cell
        if (value := ucb(child["points"], child["visits"], node["visits"])) >= best:
            best, best_cell = value, cell
    return best_cell


def select_move(node):
    total = sum(child["visits"] for child in node["children"].values())
    return max((ucb(n["points"], n["visits"], total), c) for c, n in node["children"].items())[1]


def back_up(path, points):
    for node in reversed(path):
        node["visits"] += 1
        node["points"] += points.get(node["mover"], 0)


def back_up(path, points):
    path[0]["visits"] += 1
    for node in path[1:]:
        node.update(visits=node["visits"] + 1, points=node["points"] + points[node["mover"]])


def back_up(path, points):
    if path:
        last = path[-1]
        last["visits"] += 1
        if last["mover"]:
            last["points"] += points[last["mover"]]
        back_up(path[:-1], points)


def final_move(root):
    return max(root["children"], key=lambda cell: root["children"][cell]["visits"])


def final_move(root):
    return sorted((child["visits"], cell) for cell, child in root["children"].items())[-1][1]


def final_move(root):
    most = max(child["visits"] for child in root["children"].values())
    return next(cell for cell, child in root["children"].items() if child["visits"] == most)
