"""Builds: their stages, their folders and processes, and the command line."""
