"""The table in the browser: phones, the big screen and the game master's pages."""
