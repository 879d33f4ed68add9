-- The site of commit 746cb30, after some play.
PRAGMA journal_mode = WAL;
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
INSERT INTO "classic" VALUES('66d34fba71f8f450f7e45598853e53bf','bf815747d77112c24e0d8f26','chosen - 952dde7a17dcda583459add9 -',1.79818044296214795112e+09,'chosen',NULL,0,NULL,'geese',6,'hard','["sheep", "geese"]','[]',1,2);
INSERT INTO "classic" VALUES('66d34fba71f8f450f7e45598853e53bf','3397a6f4bd9467e41c76caa7','chosen - f65043a3b6f9ed9ebd0f5e2a -',1.7981804429726650715e+09,'chosen',NULL,0,NULL,'שמש',6,'hard','["\u05e2\u05dc\u05dd", "\u05d0\u05d1\u05d2", "\u05e9\u05de\u05e9"]','[]',1,3);
INSERT INTO "classic" VALUES('66d34fba71f8f450f7e45598853e53bf','81013dc4f6f5f45cbf26cd6b','chosen - 5e8a8466c85c0d1ea7b7fac8 -',1.79818044298147392272e+09,'chosen',NULL,0,NULL,'float',1,'normal','["crane"]','[]',1,NULL);
INSERT INTO "classic" VALUES('66d34fba71f8f450f7e45598853e53bf','f9d6266b27a74d34b1f7d4a2','random - - 8f3a34aed688af3a8bca5e2a22c4e7d1',1.79818044298800706858e+09,'random',NULL,0,'8f3a34aed688af3a8bca5e2a22c4e7d1','gato',6,'normal','["zzzz"]','[]',0,NULL);
CREATE TABLE links (
    id    TEXT PRIMARY KEY,
    word  TEXT,
    list  TEXT,
    daily INTEGER NOT NULL,     -- whether a list deals everyone the same word on a day
    tries INTEGER NOT NULL,
    mode  TEXT NOT NULL
);
INSERT INTO "links" VALUES('952dde7a17dcda583459add9','geese',NULL,0,6,'hard');
INSERT INTO "links" VALUES('f65043a3b6f9ed9ebd0f5e2a','שמש',NULL,0,6,'hard');
INSERT INTO "links" VALUES('5e8a8466c85c0d1ea7b7fac8','float',NULL,0,1,'normal');
INSERT INTO "links" VALUES('021b756a62d5114f3ec50eec',NULL,'8f3a34aed688af3a8bca5e2a22c4e7d1',0,6,'normal');
INSERT INTO "links" VALUES('b30ad73e8681d4d237d5c3a5',NULL,'e22559226f2a9d1bc76ca2adf0b08155',1,6,'normal');
CREATE TABLE lists (
    digest TEXT PRIMARY KEY,
    words  TEXT NOT NULL        -- one a line
);
INSERT INTO "lists" VALUES('8f3a34aed688af3a8bca5e2a22c4e7d1','gato
perro
árbol');
INSERT INTO "lists" VALUES('e22559226f2a9d1bc76ca2adf0b08155','apple
pear');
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
CREATE TABLE rooms (
    id      TEXT PRIMARY KEY,
    setter  TEXT NOT NULL,
    guesser TEXT,
    round   INTEGER NOT NULL,
    secret  TEXT NOT NULL,
    guesses TEXT NOT NULL,
    touched REAL NOT NULL
);
INSERT INTO "rooms" VALUES('6970822675dc22ef6a5990df','66d34fba71f8f450f7e45598853e53bf',NULL,1,'love','[]',1.79818044299438691141e+09);
CREATE INDEX classic_by_puzzle ON classic (player, puzzle);
CREATE INDEX rooms_by_age ON rooms (touched);
COMMIT;
