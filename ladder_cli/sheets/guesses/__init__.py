"""Small guesses at a layout. They only propose; `search.py` lets the arithmetic decide."""
