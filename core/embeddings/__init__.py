"""RelEmbs, SGNS, CWM and GloVe, on one training loop."""
