"""One file a subcommand: options in, call, print."""
