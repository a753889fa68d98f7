"""Reinforcement learning: a player that learns an evaluation function by self-play."""
