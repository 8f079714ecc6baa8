CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL);

-- Account 0 is the world outside, and the only one with no floor.
CREATE TABLE accounts (
    id INTEGER PRIMARY KEY,
    balance INTEGER NOT NULL DEFAULT 0,
    credit INTEGER NOT NULL DEFAULT 0,
    CHECK (id = 0 OR balance + credit >= 0)
);
INSERT INTO accounts (id) VALUES (0);

CREATE TABLE events (
    id INTEGER PRIMARY KEY,
    time INTEGER NOT NULL DEFAULT (strftime('%s', 'now')),
    actor INTEGER NOT NULL,
    kind TEXT NOT NULL,
    text TEXT NOT NULL,
    table_id INTEGER REFERENCES tables,
    game INTEGER REFERENCES games
);
CREATE INDEX events_at_table ON events (table_id, id);

CREATE TABLE entries (
    id INTEGER PRIMARY KEY,
    event INTEGER NOT NULL REFERENCES events,
    source INTEGER NOT NULL REFERENCES accounts,
    target INTEGER NOT NULL REFERENCES accounts,
    amount INTEGER NOT NULL CHECK (amount > 0)
);

-- What each command answered, so that one sent twice counts once.
CREATE TABLE answers (
    actor INTEGER,
    key TEXT,
    answer INTEGER NOT NULL,
    PRIMARY KEY (actor, key)
) WITHOUT ROWID;

-- Whoever has a purse, places included. The id is also the account's.
CREATE TABLE people (
    id INTEGER PRIMARY KEY REFERENCES accounts,
    kind TEXT NOT NULL CHECK (kind IN ('player', 'npc', 'place')),
    name TEXT NOT NULL,
    key TEXT NOT NULL UNIQUE,
    style TEXT,
    patter TEXT NOT NULL DEFAULT '{}',
    real_dice INTEGER NOT NULL DEFAULT 0,
    retired INTEGER NOT NULL DEFAULT 0,
    last_had INTEGER,  -- set from cashing out until they bring coin again
    last_recap INTEGER REFERENCES recaps,
    min_bet INTEGER,
    max_bet INTEGER
);

CREATE TABLE variants (
    place INTEGER REFERENCES people,
    key TEXT,
    rules TEXT NOT NULL,
    PRIMARY KEY (place, key)
);

CREATE TABLE tables (
    id INTEGER PRIMARY KEY,
    place INTEGER NOT NULL REFERENCES people,
    house INTEGER NOT NULL REFERENCES people,
    rules TEXT NOT NULL,
    stake INTEGER NOT NULL,
    turns INTEGER NOT NULL,
    pauses INTEGER NOT NULL,
    driver TEXT NOT NULL,
    open INTEGER NOT NULL DEFAULT 1
);
CREATE INDEX open_tables ON tables (id) WHERE open;

CREATE TABLE sitters (
    id INTEGER PRIMARY KEY,
    table_id INTEGER NOT NULL REFERENCES tables,
    person INTEGER NOT NULL REFERENCES people,
    agreed INTEGER NOT NULL DEFAULT 0,
    stand_in TEXT,  -- the style of an NPC who plays this person's seat
    latest INTEGER REFERENCES games,
    UNIQUE (table_id, person)
);
CREATE INDEX seats_taken ON sitters (person);

CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    time INTEGER NOT NULL DEFAULT (strftime('%s', 'now')),
    table_id INTEGER NOT NULL REFERENCES tables,
    account INTEGER NOT NULL REFERENCES accounts,
    rules TEXT NOT NULL,
    stake INTEGER NOT NULL,
    first INTEGER NOT NULL,
    step INTEGER NOT NULL DEFAULT 0,
    last_move INTEGER NOT NULL DEFAULT 0,
    last_round INTEGER,
    bets_closed_at INTEGER,  -- a step
    ended TEXT CHECK (ended IN ('played', 'time', 'abandoned'))
);
CREATE INDEX games_at_table ON games (table_id, id);
CREATE INDEX open_games ON games (table_id) WHERE ended IS NULL;

CREATE TABLE seats (
    game INTEGER REFERENCES games,
    seat INTEGER,
    owner INTEGER NOT NULL REFERENCES people,
    PRIMARY KEY (game, seat)
) WITHOUT ROWID;

CREATE TABLE moves (
    id INTEGER PRIMARY KEY,
    game INTEGER NOT NULL REFERENCES games,
    number INTEGER NOT NULL,
    round INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    dice TEXT,
    written TEXT NOT NULL,  -- as in a record
    by_npc INTEGER NOT NULL,
    undone INTEGER NOT NULL DEFAULT 0,
    -- For an undone roll that has not been made again: whether its faces stand.
    again TEXT CHECK (again IN ('same', 'fresh'))
);
CREATE INDEX moves_of_game ON moves (game, number);
CREATE INDEX seen_rolls ON moves (game, round) WHERE again IS NOT NULL;

CREATE TABLE bets (
    id INTEGER PRIMARY KEY,
    game INTEGER NOT NULL REFERENCES games,
    kind TEXT NOT NULL,
    seat INTEGER NOT NULL,
    number INTEGER NOT NULL,
    backer INTEGER NOT NULL REFERENCES people,
    stake INTEGER NOT NULL,
    taker INTEGER REFERENCES people,
    against INTEGER NOT NULL,
    status TEXT NOT NULL DEFAULT 'offered'
        CHECK (status IN ('offered', 'taken', 'won', 'lost', 'lapsed', 'refunded')),
    move INTEGER REFERENCES moves  -- the roll that settled it
);
CREATE INDEX bets_on_game ON bets (game, status);

CREATE TABLE recaps (id INTEGER PRIMARY KEY, time INTEGER NOT NULL);

-- What belongs on a character sheet. Cashing out files each line under a recap, once.
CREATE TABLE results (
    id INTEGER PRIMARY KEY,
    person INTEGER NOT NULL REFERENCES people,
    kind TEXT NOT NULL CHECK (kind IN ('game', 'bet', 'gift', 'debt')),
    amount INTEGER NOT NULL,
    game INTEGER REFERENCES games,
    bet INTEGER REFERENCES bets,
    undone INTEGER NOT NULL DEFAULT 0,
    recap INTEGER REFERENCES recaps
);
CREATE INDEX results_in_recap ON results (recap, person);
CREATE INDEX results_of_game ON results (game);

-- A phone, known by the hash of its token, and what it is waiting for the game master to allow.
CREATE TABLE devices (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    token TEXT NOT NULL UNIQUE,
    person INTEGER REFERENCES people
);
CREATE TABLE knocks (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    device INTEGER NOT NULL UNIQUE REFERENCES devices ON DELETE CASCADE,
    name TEXT NOT NULL,
    brings INTEGER NOT NULL  -- over what the purse holds
);
