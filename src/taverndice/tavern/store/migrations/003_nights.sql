-- The order of events says what belongs to tonight, and the clock only when it has been quiet.
CREATE INDEX events_by_time ON events (time);
ALTER TABLE nights ADD first_event INTEGER NOT NULL DEFAULT 0;
UPDATE nights SET first_event = coalesce(
    (SELECT max(id) FROM events WHERE kind = 'night-begins' AND time BETWEEN began - 1 AND began),
    (SELECT min(id) FROM events WHERE time >= began),
    0);
CREATE INDEX recaps_repeated ON recaps (repeated_in) WHERE kind = 'between';
-- The last event before a recap was filed.
ALTER TABLE recaps ADD event INTEGER;
