-- An event's kind and data make its words. Those of format 1 have no data, and keep their text.
ALTER TABLE events ADD data TEXT;
ALTER TABLE events ADD audience INTEGER;
UPDATE events SET audience = 0 WHERE kind = 'door';
CREATE INDEX private_events ON events (audience, id) WHERE audience IS NOT NULL;

-- A digest of the command, so that an id used again for another one is noticed.
ALTER TABLE answers ADD digest TEXT;
