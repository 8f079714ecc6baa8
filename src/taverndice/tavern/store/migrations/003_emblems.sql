-- Everyone has a colour and a badge. These defaults are a place's.
ALTER TABLE people ADD colour TEXT NOT NULL DEFAULT 'ivory';
ALTER TABLE people ADD badge TEXT NOT NULL DEFAULT 'lantern';

-- Characters get theirs in turn, and first those who sit at an open table.
CREATE TEMP TABLE turns (person INTEGER PRIMARY KEY, turn INTEGER);
INSERT INTO turns
    SELECT id, row_number() OVER (ORDER BY id NOT IN (
        SELECT person FROM sitters JOIN tables ON tables.id = table_id WHERE open
        UNION SELECT house FROM tables WHERE open AND house IS NOT NULL
    ), retired, kind = 'npc', id) - 1
    FROM people WHERE kind != 'place';
WITH colours (place, colour) AS (VALUES
    (0, 'red'), (1, 'blue'), (2, 'green'), (3, 'purple'), (4, 'orange'), (5, 'teal'), (6, 'pink'),
    (7, 'yellow'), (8, 'silver'), (9, 'indigo'), (10, 'brown'), (11, 'mint'), (12, 'ivory')
), badges (place, badge) AS (VALUES
    (0, 'star'), (1, 'moon'), (2, 'sword'), (3, 'flame'), (4, 'shield'), (5, 'leaf'), (6, 'bolt'),
    (7, 'key'), (8, 'cat'), (9, 'skull'), (10, 'heart'), (11, 'tower'), (12, 'fish'), (13, 'gem')
)
UPDATE people SET (colour, badge) = (
    SELECT colours.colour, badges.badge FROM turns, colours, badges
    WHERE person = people.id AND colours.place = turn % 13 AND badges.place = turn % 14
) WHERE kind != 'place';
DROP TABLE turns;

UPDATE people SET badge = CASE key
    WHEN 'silas quill' THEN 'quill'
    WHEN 'widow thistle' THEN 'thistle'
    WHEN 'old maud' THEN 'jug'
    WHEN 'pip the potboy' THEN 'pot'
    WHEN 'bosun harrow' THEN 'anchor'
    WHEN 'brother tuns' THEN 'barrel'
    ELSE badge END
WHERE kind = 'npc';
