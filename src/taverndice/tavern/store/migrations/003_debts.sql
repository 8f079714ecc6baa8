-- Pawns become debts. The first renaming takes the results' references along.
ALTER TABLE pawns RENAME TO debts;
ALTER TABLE results RENAME pawn TO debt;
-- How a debt ended for that person. 'forfeited' is a lender's gain in format 2.
ALTER TABLE results ADD ending TEXT CHECK (ending IN ('seized', 'cleared', 'passed', 'forfeited'));
UPDATE results SET ending = 'forfeited' WHERE debt IS NOT NULL AND amount = 0;
UPDATE results SET ending = 'seized'
    WHERE (debt, person) IN (SELECT id, person FROM debts WHERE status = 'lost');

CREATE TABLE new_debts (
    id INTEGER PRIMARY KEY,
    debtor INTEGER NOT NULL REFERENCES people,
    holder INTEGER REFERENCES people,  -- none until the loan is made
    thing TEXT,
    lent INTEGER NOT NULL DEFAULT 0,
    due INTEGER NOT NULL DEFAULT 0,  -- what was lent, and any interest
    paid INTEGER NOT NULL DEFAULT 0,
    status TEXT NOT NULL
        CHECK (status IN ('asked', 'dropped', 'owed', 'repaid', 'forgiven', 'seized')),
    offered_to INTEGER REFERENCES people,  -- a player who is asked to lend, or to take it over
    noted_at INTEGER REFERENCES tables,  -- where the game master has been reminded of it
    CHECK (holder != debtor AND paid <= due)
);
INSERT INTO new_debts (id, debtor, holder, thing, lent, due, paid, status, offered_to)
    SELECT id, person, iif(status IN ('pawned', 'redeemed', 'lost'), lender, NULL), thing,
        ifnull(amount, 0), ifnull(amount, 0), iif(status = 'redeemed', amount, 0),
        CASE status WHEN 'pawned' THEN 'owed' WHEN 'redeemed' THEN 'repaid'
            WHEN 'lost' THEN 'seized' WHEN 'dropped' THEN 'dropped' ELSE 'asked' END,
        iif(status = 'priced', lender, NULL)
    FROM debts;
DROP TABLE debts;
ALTER TABLE new_debts RENAME TO debts;
CREATE INDEX debts_by_status ON debts (status);

-- On a result of kind 'debt': that person's debts, either way, as they then stood, in JSON.
ALTER TABLE results ADD standing TEXT;

-- What a player is to write on their sheet: some of their results, which are on no other line.
CREATE TABLE sheet_lines (
    id INTEGER PRIMARY KEY,
    person INTEGER NOT NULL REFERENCES people,
    recap INTEGER REFERENCES recaps,
    event INTEGER NOT NULL DEFAULT 0,  -- the last before it
    told INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX lines_of_person ON sheet_lines (person);
CREATE INDEX lines_in_recap ON sheet_lines (recap, person);
CREATE INDEX lines_by_told ON sheet_lines (told);
ALTER TABLE results ADD line INTEGER REFERENCES sheet_lines;
CREATE INDEX results_on_line ON results (line) WHERE line IS NOT NULL;

-- Whatever was filed has been told. What came between visits, and is not filed, has not.
INSERT INTO sheet_lines (person, recap, told)
    SELECT person, recap, recap IS NOT NULL FROM results JOIN people ON people.id = person
    WHERE people.kind = 'player' AND NOT undone AND (recap IS NOT NULL OR last_had IS NOT NULL)
    GROUP BY recap, person ORDER BY recap IS NULL, recap, person;
UPDATE results SET line = (SELECT id FROM sheet_lines AS lines
    WHERE lines.recap IS results.recap AND lines.person = results.person);
