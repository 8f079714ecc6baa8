-- Whether every player who sits down here rolls real dice.
ALTER TABLE tables ADD real_dice INTEGER NOT NULL DEFAULT 0;
-- A shared screen keeps the lines of those who were last at its table.
CREATE INDEX whereabouts_by_table ON whereabouts (table_id);
