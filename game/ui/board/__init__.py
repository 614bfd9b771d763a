"""A scene as SVG markup and as words, with no DOM."""
