"""The computer: nets, search, bear-offs, match equity, levels and rollouts."""
