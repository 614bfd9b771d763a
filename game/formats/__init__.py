"""Positions and matches as text. Import the module of the format that you need: the page loads no others."""
