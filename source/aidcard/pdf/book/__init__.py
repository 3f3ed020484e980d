"""Print a book as PDF. `whole` joins its covers to its text, which `scheduler` prints in chunks."""
