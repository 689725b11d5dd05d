"""Monsters and spells: the SRD, the stat block parser and the importers."""
