"""A friend table's log: its entries, their fold, and its file."""
