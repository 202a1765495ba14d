"""Users' files: their text, the logs in them, and the safe save."""
