"""Sums on games: simulation, luck against choice, coaching, and Crabjack's bankrolls."""
