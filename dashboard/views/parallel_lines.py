"""The parallel_lines page."""
