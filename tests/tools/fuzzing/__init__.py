"""Each target is a generator of cases: a damaged input, and the function that tries it."""
