"""Theme, icons, preferences and the display."""
