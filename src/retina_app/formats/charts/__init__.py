"""The chart of a map and its groups, drawn on any `Sketch`."""
