"""Speed, as ratios to the best peers in one run. docs/speed.md has the command."""
