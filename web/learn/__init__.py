"""Learn: lessons to play, and How to play."""
