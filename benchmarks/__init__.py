"""Speed, as ratios to the best peers in one run: `python -m benchmarks CORPUS`."""
