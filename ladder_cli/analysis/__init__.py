"""What can be learnt from games: hints, reviews, leaderboards and simulations."""
