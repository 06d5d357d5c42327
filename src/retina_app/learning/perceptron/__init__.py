"""The perceptron. Start reading at `rules/delta.py`."""
