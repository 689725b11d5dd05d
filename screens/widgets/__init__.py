"""Widgets that several screens share. They show the record and never run rules."""
