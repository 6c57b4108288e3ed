"""A vocabulary with its vectors: reading typed terms, neighbours, vector files."""
