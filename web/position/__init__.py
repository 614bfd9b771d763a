"""One position: its editor, its analysis, its rollouts and its IDs."""
