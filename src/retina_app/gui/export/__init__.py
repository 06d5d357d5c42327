"""Figures, the film and the report."""
