"""The fixed cells in front of the delta rule that let it read handwriting. Start reading at `inputs.py`."""
