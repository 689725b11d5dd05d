"""The roster screen, where a fight is built, and the dialogs that it opens."""
