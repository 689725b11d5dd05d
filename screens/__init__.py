"""The Textual screens and their widgets."""
