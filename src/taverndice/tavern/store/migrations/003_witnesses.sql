-- What a witness saw done, and to which seat's dice. Format 2 kept neither.
ALTER TABLE witnesses ADD trick TEXT CHECK (trick IN ('switch', 'nudge'));
ALTER TABLE witnesses ADD seat INTEGER;
-- Whether they have put the card away. They may still accuse.
ALTER TABLE witnesses ADD quiet INTEGER NOT NULL DEFAULT 0;
CREATE INDEX witnesses_in_game ON witnesses (game);
