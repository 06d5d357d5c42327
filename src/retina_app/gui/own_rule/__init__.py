"""The editor in which a student writes their own learning rule."""
