"""A game that teaches: the talk-through, the questions of the learning mode, and a learner's progress."""

from companion.teaching.guide import Guide, Prompt
from companion.teaching.quiz import DIFFERENT, SAME, Quiz, answered_quiz, open_quiz, position_on_table

__all__ = ["DIFFERENT", "SAME", "Guide", "Prompt", "Quiz", "answered_quiz", "open_quiz", "position_on_table"]
