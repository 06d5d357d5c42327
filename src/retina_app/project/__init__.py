"""A user's work as one value; its file and migrations."""
