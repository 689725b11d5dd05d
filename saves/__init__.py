"""Everything kept on disk: fights, the library, settings and exports."""
