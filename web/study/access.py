from game.ui.analysis.access import LINK, open_question, question

__all__ = ["LINK", "open_question", "question"]
