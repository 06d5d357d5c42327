"""Lessons, translations, the icon and the style sheets."""
