"""The resolution screen: any action, with no command known."""
