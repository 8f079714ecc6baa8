"""Printable placards, mats and game master's sheets."""

# Here, so that a face can offer them without loading the PDF library.
PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}  # in millimetres
PIECES = ("placard", "mat", "sheet")
