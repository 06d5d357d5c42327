"""The open project, its undo history and its runs. There is no widget here."""
