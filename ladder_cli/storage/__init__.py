"""Users' files: JSON streams, score sheets and the safe save."""
