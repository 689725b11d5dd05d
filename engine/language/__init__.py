"""The command language: text to plans, and completion."""

# Importing the verbs fills the table of commands.
from engine.language import verbs

__all__ = ["verbs"]
