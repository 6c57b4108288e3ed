"""The stimuli page."""
