"""Relations as sets of pairs: reading them, scoring them, and recovering their analogies."""
