-- Format 1. Lists of moves are JSON arrays; times are seconds since 1970.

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
CREATE INDEX classic_by_puzzle ON classic (player, puzzle);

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

CREATE TABLE lists (
    digest TEXT PRIMARY KEY,
    words  TEXT NOT NULL        -- one a line
);

-- The site's challenge and word-list links.
CREATE TABLE links (
    id    TEXT PRIMARY KEY,
    word  TEXT,
    list  TEXT,
    daily INTEGER NOT NULL,     -- whether a list deals everyone the same word on a day
    tries INTEGER NOT NULL,
    mode  TEXT NOT NULL
);

-- Lite on two devices. The round in play lives here, and is copied to `lite` when it ends.
CREATE TABLE rooms (
    id      TEXT PRIMARY KEY,
    setter  TEXT NOT NULL,
    guesser TEXT,
    round   INTEGER NOT NULL,
    secret  TEXT NOT NULL,
    guesses TEXT NOT NULL,
    touched REAL NOT NULL
);
CREATE INDEX rooms_by_age ON rooms (touched);
