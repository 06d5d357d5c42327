"""Kohonen's map and the growing map. Start reading at `kohonen_rule.py`."""
