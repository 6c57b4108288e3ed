"""What the corpus holds and how often: the lexicon and the co-occurrence counts."""
