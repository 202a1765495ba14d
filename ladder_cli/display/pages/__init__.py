"""Web pages: each is one ASCII file that fetches nothing."""
