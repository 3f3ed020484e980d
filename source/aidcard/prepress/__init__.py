"""Turn finished PDFs into the files that a print shop accepts.

`shops` says what each shop asks for, and `pages` orders the pages. `content` reads a page as a list
of paints, which `preflight` checks. `flatten` removes their transparency, `cmyk` rewrites them with
the colours of `inks`, and `standard` writes the PDF/X file. `files` does all that in order.
"""
