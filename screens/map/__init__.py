"""The map screen, and its tools."""
