-- What games hold of a purse is found without reading the campaign's history.
ALTER TABLE seats ADD open INTEGER NOT NULL DEFAULT 1;
UPDATE seats SET open = 0 WHERE game IN (SELECT id FROM games WHERE ended IS NOT NULL);
CREATE INDEX open_seats ON seats (owner) WHERE open;
CREATE TRIGGER seats_follow_game AFTER UPDATE OF ended ON games
BEGIN UPDATE seats SET open = new.ended IS NULL WHERE game = new.id; END;
CREATE INDEX bets_backed ON bets (backer) WHERE status = 'taken';
CREATE INDEX bets_taken ON bets (taker) WHERE status = 'taken';
CREATE INDEX unsettled_results ON results (person) WHERE recap IS NULL;
CREATE INDEX people_by_name ON people (name);
CREATE INDEX devices_of_person ON devices (person);

-- Format 1 let someone play on a gift after cashing out. That is a visit.
UPDATE people SET last_had = NULL WHERE id IN (SELECT owner FROM seats WHERE open)
    OR id IN (SELECT backer FROM bets WHERE status = 'taken')
    OR id IN (SELECT taker FROM bets WHERE status = 'taken');

-- A night owns the results from its first to the next night's, apart from downtime's.
CREATE TABLE nights (
    id INTEGER PRIMARY KEY,
    began INTEGER NOT NULL,
    first_result INTEGER NOT NULL,
    over INTEGER NOT NULL DEFAULT 0
);
CREATE TEMP TABLE settled AS SELECT coalesce(paid.time, recaps.time) AS time, max(results.id) AS id
    FROM results LEFT JOIN recaps ON recaps.id = recap
    LEFT JOIN (SELECT game, max(time) AS time FROM events GROUP BY game) AS paid USING (game)
    GROUP BY 1;
INSERT INTO nights (began, first_result)
    SELECT time, 1 + coalesce((SELECT max(id) FROM settled WHERE settled.time < first.time), 0)
    FROM (SELECT time, lag(time) OVER (ORDER BY id) AS before FROM events) AS first
    WHERE before IS NULL OR time - before >= 21600;
DROP TABLE settled;

ALTER TABLE recaps ADD night INTEGER REFERENCES nights;
ALTER TABLE recaps ADD kind TEXT NOT NULL DEFAULT 'one'
    CHECK (kind IN ('one', 'everyone', 'between', 'downtime'));
-- For gifts between visits: the recap of the visit that came next, which repeats them.
ALTER TABLE recaps ADD repeated_in INTEGER REFERENCES recaps;
CREATE INDEX recaps_of_night ON recaps (night);

-- With a device, it asks to be a character. With none, a person asks to bring coin.
CREATE TABLE requests (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    device INTEGER UNIQUE REFERENCES devices ON DELETE CASCADE,
    person INTEGER REFERENCES people,  -- none for a new character
    name TEXT NOT NULL,
    amount INTEGER,
    status TEXT NOT NULL DEFAULT 'waiting' CHECK (status IN ('waiting', 'refused', 'lapsed'))
);
CREATE INDEX requests_of_person ON requests (person);
-- A knock that names a known character is matched to them when the campaign is opened.
INSERT INTO requests (id, device, person, name, amount)
    SELECT knocks.id, CASE WHEN person IS NULL THEN device END, person, name, brings
    FROM knocks JOIN devices ON devices.id = device;
DELETE FROM sqlite_sequence WHERE name = 'requests';
UPDATE sqlite_sequence SET name = 'requests' WHERE name = 'knocks';
DROP TABLE knocks;

CREATE TABLE pawns (
    id INTEGER PRIMARY KEY,
    person INTEGER NOT NULL REFERENCES people,
    thing TEXT NOT NULL,
    amount INTEGER,
    lender INTEGER REFERENCES people,
    status TEXT NOT NULL
        CHECK (status IN ('offered', 'priced', 'pawned', 'redeemed', 'lost', 'dropped')),
    event INTEGER,  -- at which it was pawned
    recap INTEGER REFERENCES recaps  -- in which it was lost
);
CREATE INDEX pawns_by_status ON pawns (status);
CREATE INDEX pawns_in_recap ON pawns (recap);
-- A loan and its repayment are gifts that name their pawn.
ALTER TABLE results ADD pawn INTEGER REFERENCES pawns;

-- The share of rolls that a place switches, as a fraction.
CREATE TABLE crooked (place INTEGER PRIMARY KEY REFERENCES people, share TEXT NOT NULL);

CREATE TABLE downtimes (
    recap INTEGER PRIMARY KEY REFERENCES recaps,
    person INTEGER NOT NULL REFERENCES people,
    table_id INTEGER NOT NULL REFERENCES tables,
    brings INTEGER NOT NULL,
    short INTEGER REFERENCES people  -- who could not cover the bet, where it stopped early
);
