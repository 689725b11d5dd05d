"""The command language: text to plans, and completion."""
