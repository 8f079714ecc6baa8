"""Characters, NPCs, places, and who is let in."""
