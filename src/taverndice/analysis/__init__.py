"""Over many games: simulation and luck against choice for any game, and Crabjack's bankrolls."""
