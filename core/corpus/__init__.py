"""From users' files to shards of parsed tokens, and from those to phrases."""
