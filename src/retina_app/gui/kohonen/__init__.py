"""The Kohonen tab."""
