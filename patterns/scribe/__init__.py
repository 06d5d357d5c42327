"""Writes the bundled handwriting alphabets. It is not installed with the application."""
