"""A scene as SVG markup and as words, with no DOM."""

from game.ui.board.drawing import picture

__all__ = ["picture"]
