-- One clock for wrapping up, which every table shares. It ends with its night.
CREATE TABLE clock (
    night INTEGER PRIMARY KEY REFERENCES nights,
    deadline INTEGER NOT NULL,
    run_out INTEGER NOT NULL DEFAULT 0
);
INSERT INTO clock (night, deadline, run_out)
    SELECT (SELECT max(id) FROM nights), deadline, last_call
    FROM clocks JOIN tables ON tables.id = table_id
    WHERE open AND deadline IS NOT NULL AND EXISTS (SELECT 1 FROM nights)
    ORDER BY deadline DESC LIMIT 1;

-- The night on which the watch, or closing up, stopped play here.
ALTER TABLE tables ADD stopped_in INTEGER REFERENCES nights;
UPDATE tables SET stopped_in = (SELECT max(id) FROM nights)
    WHERE id IN (SELECT table_id FROM clocks WHERE deadline IS NULL);
DROP TABLE clocks;

-- For a game that is played out, so that it comes out the same whoever does the playing.
ALTER TABLE games ADD seed INTEGER NOT NULL DEFAULT 0;
