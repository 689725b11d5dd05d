"""Read-only views of a history: the summary, recaps, and what the players may see. Runs no rules."""
