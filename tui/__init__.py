"""The entry point, its subcommands and the Textual app."""
