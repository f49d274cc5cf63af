"""Judge a learner's own solver, name its bug and replay it.

judgement.py tells the whole story. In the order in which they take part:

    submission, gathering                      whatever was handed in, as source text
    outline, entries, signatures, variables    which function to call, and how
    process, messages, child/                  the subprocess that runs it
    discovery, forms, candidate                which form of board it takes
    cases, timing, challenge                   what it has to solve, and how fast
    failure, evidence, history                 experiments, once it has failed
    diagnosis, symptoms, hints                 what they show
    verdict, magic, grading                    the result, in a notebook or a table
"""

from .judgement import judge
from .verdict import Verdict

__all__ = ["Verdict", "judge"]
