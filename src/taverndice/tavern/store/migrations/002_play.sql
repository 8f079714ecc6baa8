-- A player has one phone, and so is at one table, though they may keep a seat at another.
CREATE TABLE whereabouts (
    person INTEGER PRIMARY KEY REFERENCES people,
    table_id INTEGER NOT NULL REFERENCES tables
);
CREATE INDEX banked_by ON tables (house) WHERE open;

ALTER TABLE tables ADD hurried INTEGER NOT NULL DEFAULT 0;
-- Against one house: whether they have yet to play or pass, this time round the table.
ALTER TABLE sitters ADD behind INTEGER NOT NULL DEFAULT 0;
-- Whether the seat is given up once its game ends.
ALTER TABLE sitters ADD leaving INTEGER NOT NULL DEFAULT 0;
-- Whether the program plays every seat to the end.
ALTER TABLE games ADD played_out INTEGER NOT NULL DEFAULT 0;
ALTER TABLE bets ADD step INTEGER;
-- Whether NPCs wait for the game master or a person, as they do once a round is undone.
ALTER TABLE games ADD npcs_wait INTEGER NOT NULL DEFAULT 0;

-- A typed roll that its player says was mistyped, until the game master answers.
CREATE TABLE corrections (
    move INTEGER PRIMARY KEY REFERENCES moves,
    game INTEGER NOT NULL REFERENCES games,
    shown TEXT NOT NULL
);
CREATE INDEX corrections_in_game ON corrections (game);

ALTER TABLE tables ADD tricks INTEGER NOT NULL DEFAULT 0;
CREATE TABLE traits (
    person INTEGER PRIMARY KEY REFERENCES people,
    sleight INTEGER NOT NULL,
    notice INTEGER NOT NULL,
    habit TEXT CHECK (habit IN ('switch', 'nudge'))
);

-- A seat's one trick. No move refers to it, so undoing a roll does not give it back.
CREATE TABLE tricks (
    game INTEGER REFERENCES games,
    seat INTEGER,
    person INTEGER NOT NULL REFERENCES people,
    kind TEXT NOT NULL CHECK (kind IN ('switch', 'nudge')),
    night INTEGER REFERENCES nights,  -- once it is played
    PRIMARY KEY (game, seat)
);
CREATE INDEX tricks_played ON events (audience, game) WHERE kind = 'trick-played';
CREATE INDEX tricks_of_night ON tricks (person, night);

CREATE TABLE witnesses (
    person INTEGER REFERENCES people,
    game INTEGER REFERENCES games,
    cheat INTEGER REFERENCES people,
    PRIMARY KEY (person, game, cheat)
);

CREATE TABLE accusations (
    id INTEGER PRIMARY KEY,
    table_id INTEGER NOT NULL REFERENCES tables,
    game INTEGER NOT NULL REFERENCES games,
    accuser INTEGER NOT NULL REFERENCES people,
    seat INTEGER,  -- none for a place that is not playing
    ruling TEXT CHECK (ruling IN ('forfeit', 'void', 'dismiss')),  -- none while it waits
    UNIQUE (game, accuser)
);
CREATE INDEX accusations_at_table ON accusations (table_id) WHERE ruling IS NULL;
CREATE INDEX typed_rolls ON moves (game, seat) WHERE instr(written, '"typed"');
