"""Rulesets as data: the schema, the loader and the bundled TOML files."""
