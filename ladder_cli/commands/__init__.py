"""A module for each subcommand, which parses its options, calls and prints."""
