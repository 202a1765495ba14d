"""What people see. Only `draw` imports rich, and nothing here knows its game."""
