"""The regularity page."""
