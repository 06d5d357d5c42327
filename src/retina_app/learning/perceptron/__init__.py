"""The perceptron. Start reading at `rules.py`."""
