"""Where a map's samples come from. Each source is one file, listed in `catalogue.py`."""
