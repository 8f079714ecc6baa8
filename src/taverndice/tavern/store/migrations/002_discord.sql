-- A Discord user, by Discord's id. The token is their device's: it is random, and is never sent.
CREATE TABLE discord_users (id INTEGER PRIMARY KEY, token TEXT NOT NULL);

-- Whoever has proved to be the game master, for as long as the secret has this digest.
CREATE TABLE discord_masters (id INTEGER PRIMARY KEY, name TEXT NOT NULL, secret TEXT NOT NULL);

CREATE TABLE discord_channels (
    id INTEGER PRIMARY KEY,
    table_id INTEGER NOT NULL REFERENCES tables,
    message INTEGER,  -- the one that shows the table
    told INTEGER NOT NULL  -- the last event whose result has been posted
);
