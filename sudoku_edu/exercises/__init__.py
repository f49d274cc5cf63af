"""The checks behind the notebooks' exercises: one module a notebook, one function an exercise."""
