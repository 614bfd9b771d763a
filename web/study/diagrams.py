from game.ui.analysis.diagrams import diagram

__all__ = ["diagram"]
