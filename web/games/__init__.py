"""The games on offer, and the terms of a match."""
