"""The rules engine: no screen, no database, no clock and no global random."""
