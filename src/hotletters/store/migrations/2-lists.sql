-- What an own list gives beside its words.
ALTER TABLE lists ADD COLUMN meanings TEXT NOT NULL DEFAULT '{}';  -- a JSON object, by word
ALTER TABLE lists ADD COLUMN ignore_accents INTEGER NOT NULL DEFAULT 0;
