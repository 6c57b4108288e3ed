"""Generating phrase vectors by analogy, and explaining analogies from counts."""
