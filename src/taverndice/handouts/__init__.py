"""Printable placards, mats and game master's sheets."""
