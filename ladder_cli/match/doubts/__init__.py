"""What a log allows but makes unlikely. `check.py` gathers what the other files find."""
