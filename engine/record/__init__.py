"""What happened in a fight: state, events and history. Knows no rules."""
