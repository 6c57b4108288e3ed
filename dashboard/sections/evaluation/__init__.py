"""The tabs of the Evaluation page."""
