"""What people see. Only `draw` and `wrapping` import rich, and nothing here knows its game."""
