"""The board on the page: it draws a scene and reports gestures, and knows no rules."""

from web.board.board import Board

__all__ = ["Board"]
