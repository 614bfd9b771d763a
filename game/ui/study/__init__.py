"""Study: what its pages decide and say."""
