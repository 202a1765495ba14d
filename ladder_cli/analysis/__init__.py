"""What can be learnt from games: hints, reviews, leagues and simulations."""
