"""Scores: of networks on held-out phrases, of relations, and against human judgements."""
