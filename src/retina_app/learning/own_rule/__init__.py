"""A rule that the student writes in Python. Start reading at `runner.py`."""
