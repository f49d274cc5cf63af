"""The code that runs inside the judge's subprocess, next to the learner's."""
