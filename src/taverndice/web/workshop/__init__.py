"""The page where a game master invents a variant, sees its odds and prints it."""
