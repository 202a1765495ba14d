"""What people see. `draw` alone imports rich, and nothing here knows which game it shows."""
