"""Plays an encounter many times on the real rules, with simple tactics, and counts how it goes."""
