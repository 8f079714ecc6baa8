-- What one press on a place's tile sets up.
CREATE TABLE scenes (
    place INTEGER PRIMARY KEY REFERENCES people,
    rules TEXT NOT NULL,  -- the name of one of its variants, or of a preset
    banker INTEGER REFERENCES people,
    regulars TEXT NOT NULL,  -- their ids, as JSON
    look TEXT NOT NULL,
    ready TEXT  -- the ready place that it began as, whatever it is called now
);

-- A table that is being wrapped up.
CREATE TABLE clocks (
    table_id INTEGER PRIMARY KEY REFERENCES tables,
    deadline INTEGER,
    round_began INTEGER,
    last_call INTEGER NOT NULL DEFAULT 0
);

-- What only the game master knows of an NPC.
CREATE TABLE notes (person INTEGER PRIMARY KEY REFERENCES people, text TEXT NOT NULL);
