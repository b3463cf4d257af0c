"""The model's network in PyTorch: a peer to be timed against, and a check of the arithmetic."""
