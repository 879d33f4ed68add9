-- A game that was given up is over, and lost, whatever its guesses.
ALTER TABLE classic ADD COLUMN given_up INTEGER NOT NULL DEFAULT 0;
ALTER TABLE lite ADD COLUMN given_up INTEGER NOT NULL DEFAULT 0;
ALTER TABLE rooms ADD COLUMN given_up INTEGER NOT NULL DEFAULT 0;
