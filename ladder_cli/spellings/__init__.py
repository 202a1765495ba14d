"""Cards as people type them: a line's phrases are shortened, cut into tokens, and joined."""
