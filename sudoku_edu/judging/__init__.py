"""Judge a learner's own solver, name its bug and replay it."""

from .judgement import judge
from .verdict import Verdict

__all__ = ["Verdict", "judge"]
