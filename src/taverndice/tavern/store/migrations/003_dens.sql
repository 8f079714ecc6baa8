-- Whether a place's tables open with tricks allowed.
ALTER TABLE scenes ADD COLUMN tricks INTEGER NOT NULL DEFAULT 0;
-- The table that was last set as it says.
ALTER TABLE scenes ADD COLUMN table_id INTEGER REFERENCES tables;
-- The one player whom a crooked place cheats. With none, it cheats them all.
ALTER TABLE crooked ADD COLUMN mark INTEGER REFERENCES people;
