PRAGMA application_id = 1215263820;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE classic (
    player  TEXT NOT NULL,
    id      TEXT NOT NULL,
    puzzle  TEXT NOT NULL,      -- equal for games that deal the same way: how a game is resumed
    started REAL NOT NULL,
    source  TEXT NOT NULL,      -- daily, random or chosen
    day     TEXT,               -- the date of a daily puzzle
    easy    INTEGER NOT NULL,
    list    TEXT,               -- the digest of an own list
    answer  TEXT NOT NULL,
    tries   INTEGER NOT NULL,
    mode    TEXT NOT NULL,
    guesses TEXT NOT NULL,
    hints   TEXT NOT NULL,      -- for each hint, how many guesses had been made
    over    INTEGER NOT NULL,
    won_in  INTEGER,            -- with `over`, follows from the moves; statistics need no replay
    PRIMARY KEY (player, id)
);
INSERT INTO "classic" VALUES('local','52babfa73763acac2f48c731','chosen - geese -',1.79816567916374492643e+09,'chosen',NULL,0,NULL,'geese',6,'hard','["sheep", "geese"]','[1]',1,2);
INSERT INTO "classic" VALUES('local','1d58f2979f4f6f1dc829b77f','daily 2026-01-01 5 -',1.79816567941542291642e+09,'daily','2026-01-01',0,NULL,'blitz',6,'normal','["crane"]','[]',0,NULL);
INSERT INTO "classic" VALUES('local','54ec115e8b600d94f28f5040','daily 2026-01-01 - 957ba7b847b44d512c1efb96d93ff432',1798165679.70897,'daily','2026-01-01',0,'957ba7b847b44d512c1efb96d93ff432','cañón',6,'normal','["ni\u00f1os", "ca\u00f1\u00f3n"]','[]',1,2);
CREATE TABLE links (
    id    TEXT PRIMARY KEY,
    word  TEXT,
    list  TEXT,
    daily INTEGER NOT NULL,     -- whether a list deals everyone the same word on a day
    tries INTEGER NOT NULL,
    mode  TEXT NOT NULL
);
INSERT INTO "links" VALUES('link','float',NULL,0,6,'normal');
CREATE TABLE lists (
    digest TEXT PRIMARY KEY,
    words  TEXT NOT NULL        -- one a line
);
INSERT INTO "lists" VALUES('957ba7b847b44d512c1efb96d93ff432','cañón');
CREATE TABLE lite (
    player  TEXT NOT NULL,      -- the guesser
    id      TEXT NOT NULL,
    started REAL NOT NULL,
    secret  TEXT NOT NULL,
    guesses TEXT NOT NULL,
    over    INTEGER NOT NULL,
    won_with INTEGER,           -- the final score of a game that was won
    PRIMARY KEY (player, id)
);
INSERT INTO "lite" VALUES('local','089377e712fd8007878b701f',1.79816567999602389335e+09,'love','["like", "love"]',1,92);
CREATE TABLE rooms (
    id      TEXT PRIMARY KEY,
    setter  TEXT NOT NULL,
    guesser TEXT,
    round   INTEGER NOT NULL,
    secret  TEXT NOT NULL,
    guesses TEXT NOT NULL,
    touched REAL NOT NULL
);
INSERT INTO "rooms" VALUES('room','local','other',1,'love','["like"]',1798165680.44138);
CREATE INDEX classic_by_puzzle ON classic (player, puzzle);
CREATE INDEX rooms_by_age ON rooms (touched);
COMMIT;
