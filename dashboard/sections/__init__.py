"""The larger sections of pages."""
