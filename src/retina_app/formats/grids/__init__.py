"""Patterns typed as grids of marks."""
