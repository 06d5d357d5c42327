"""Widgets, forms and dialogs that several screens share."""
