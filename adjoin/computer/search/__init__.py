"""The searches that the lessons teach: minimax, alpha-beta, Monte Carlo and bitboards."""
