"""Vectors and models coming in and going out: vector files, Projector files, archives."""
