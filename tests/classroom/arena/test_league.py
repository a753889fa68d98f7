"""Pairings and ratings, on made-up players whose true ratings are known."""

from collections import Counter
from itertools import combinations
from random import Random
from statistics import correlation, mean

import pytest

from adjoin.classroom.arena.league import GameRecord, League
from adjoin.classroom.arena.ratings import MEAN, rate


def play_league(true_values, rounds=12, broken=(), seed=0):
    league, rng = League(list(range(len(true_values))), rounds, Random(seed)), Random(seed)

    def game(first, second):
        if first in broken or second in broken:
            return GameRecord((first, second), (), int(first not in broken), "hangs")
        expected = 1 / (1 + 10 ** ((true_values[second] - true_values[first]) / 400))
        return GameRecord((first, second), (), int(rng.random() < expected))

    while pairs := list(league.next_round()):
        assert max(Counter(player for pair in pairs for player in pair).values()) == 1
        league.record([game(*pair), game(*pair[::-1])] for pair in pairs)
    return league


def true_ratings(size, seed=0):
    rng = Random(seed)
    leads = [rng.gauss(0, 350) for _ in range(size)]
    middle = mean(leads)
    return [MEAN + lead - middle for lead in leads]


@pytest.mark.parametrize("size", [2, 3, 13, 30, 151])
def test_everybody_plays_the_rounds_and_the_games_grow_with_the_class(size):
    games = play_league(true_ratings(size), rounds=6).games
    assert min(Counter(seat for game in games for seat in game.seats).values()) >= 12
    assert 6 * size <= len(games) <= 6 * size + 6


@pytest.mark.parametrize("size", range(2, 15))
@pytest.mark.parametrize("spare_rounds", [0, 1, 4])
@pytest.mark.parametrize("broken", [(), {0}])
def test_with_enough_rounds_everybody_meets_everybody(size, spare_rounds, broken):
    league = play_league(true_ratings(size), size - 1 + spare_rounds, broken, seed=size)
    pairs = {frozenset(pair) for pair in combinations(league.players, 2)}
    assert {frozenset(game.seats) for game in league.games} == pairs
    if not (spare_rounds or broken):
        assert len(league.matches) == len(pairs)


def test_ratings_find_the_true_order_and_their_intervals_hold_the_truth():
    inside = []
    for seed in range(10):
        true_values = true_ratings(30, seed)
        ratings = play_league(true_values, seed=seed).ratings()
        assert correlation(true_values, [each.value for each in ratings.values()]) > 0.9
        inside += [each.low <= true_values[player] <= each.high for player, each in ratings.items()]
    assert 0.91 < mean(inside) < 0.99


def test_a_withdrawn_player_gives_nobody_a_win_and_costs_nobody_a_match():
    league = play_league(true_ratings(11), broken={2, 3, 7})
    assert league.withdrawn.keys() == {2, 3, 7}
    assert not any(game.forfeit for game in league.games)
    games = Counter(seat for game in league.games for seat in game.seats)
    assert len(games) == 8 and min(games.values()) >= 24


def test_a_rare_forfeit_is_only_a_lost_game():
    league = League([0, 1], 1, Random(0))
    forfeited, fair = GameRecord((0, 1), (), 0, "raised"), GameRecord((1, 0), (), 0)
    league.record([[forfeited, fair], [forfeited, fair]])
    assert not league.withdrawn and len(league.games) == 4
    league.record([[forfeited, fair]])
    assert list(league.withdrawn) == [0] and list(league.next_round()) == []


def test_draws_count_half_and_an_unbeaten_player_has_a_finite_rating():
    ratings = rate("abc", [("a", "b", 0.5), ("c", "a", 1), ("b", "c", 0)] * 500)
    assert abs(ratings["a"].value - ratings["b"].value) <= 1
    assert ratings["a"].high < ratings["c"].low < ratings["c"].high < 3500
