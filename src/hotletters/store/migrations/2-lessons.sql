-- A lesson is a link or a race that a teacher owns. A link of format 1 has no row here, so it has
-- no owner and never expires.
CREATE TABLE lessons (
    id      TEXT PRIMARY KEY,   -- also the id in `links` or `races`
    kind    TEXT NOT NULL,      -- link, homework or race
    teacher TEXT NOT NULL,
    title   TEXT NOT NULL,
    created REAL NOT NULL,
    used    REAL NOT NULL,
    size    INTEGER NOT NULL,   -- the bytes that count towards the quotas
    hints   INTEGER NOT NULL,
    clue    INTEGER NOT NULL,
    any_letters      INTEGER NOT NULL,
    refuse_offensive INTEGER NOT NULL
);
CREATE INDEX lessons_by_teacher ON lessons (teacher);

-- Every list that a lesson has had, since games begun before an edit still need theirs.
CREATE TABLE lesson_lists (
    lesson TEXT NOT NULL,
    list   TEXT NOT NULL,
    PRIMARY KEY (lesson, list)
);
CREATE INDEX lesson_lists_by_list ON lesson_lists (list);
-- The lists of format 1 belong to a lesson that is never deleted.
INSERT INTO lesson_lists (lesson, list) SELECT '', digest FROM lists;

-- A teacher is named after the player who first was them.
CREATE TABLE teacher_secrets (
    digest  TEXT PRIMARY KEY,   -- of the secret, so that a copy of this file opens no page
    teacher TEXT NOT NULL
);

-- Browsers that have opened a teacher's secret address.
CREATE TABLE teacher_browsers (
    player  TEXT PRIMARY KEY,
    teacher TEXT NOT NULL
);

-- The players' own games that a plain link dealt.
CREATE TABLE link_games (
    player TEXT NOT NULL,
    game   TEXT NOT NULL,
    lesson TEXT NOT NULL,
    PRIMARY KEY (player, game)
);
CREATE INDEX link_games_by_lesson ON link_games (lesson);

CREATE TABLE races (
    id       TEXT PRIMARY KEY,
    code     TEXT NOT NULL UNIQUE,
    list     TEXT,
    length   INTEGER,
    easy     INTEGER NOT NULL,
    answers  TEXT NOT NULL,     -- one a line, in the order of the rounds
    tries    INTEGER NOT NULL,
    mode     TEXT NOT NULL,
    seconds  INTEGER,           -- what each round starts with
    ranking  TEXT NOT NULL,     -- shown, hidden or class
    locked   INTEGER NOT NULL,
    round    INTEGER NOT NULL,
    state    TEXT NOT NULL,     -- lobby, playing, paused, revealed or finished
    revision INTEGER NOT NULL,
    allowed  INTEGER,           -- this and the next two are the round's clock
    used     REAL NOT NULL,
    since    REAL
);
CREATE INDEX races_in_play ON races (state);

-- A pupil's games are in `classic`, with the pupil's id as their player. So no statistics or
-- export holds them, and they follow the pupil to another device.
CREATE TABLE pupils (
    id      TEXT PRIMARY KEY,
    lesson  TEXT NOT NULL,
    player  TEXT,               -- null while the place waits for its pupil
    name    TEXT NOT NULL,
    folded  TEXT NOT NULL,      -- the name as names are compared
    joined  REAL NOT NULL,
    active  REAL NOT NULL,
    points  INTEGER NOT NULL,
    gained  INTEGER NOT NULL,   -- the points of the round `done`
    done    INTEGER NOT NULL,   -- the last round that the pupil has finished
    offered TEXT,               -- the number of the device that the teacher is moving it to
    change  INTEGER NOT NULL,   -- counts up within a lesson, so a projector asks only for news
    UNIQUE (lesson, player),
    UNIQUE (lesson, folded)
);
CREATE INDEX pupils_by_change ON pupils (lesson, change);
CREATE INDEX pupils_by_done ON pupils (lesson, done);

-- Games from before this moment were stored by a release that promised to keep them.
CREATE TABLE expiry (since REAL NOT NULL);
INSERT INTO expiry (since) SELECT max(
    (SELECT coalesce(max(started), 0) FROM classic),
    (SELECT coalesce(max(started), 0) FROM lite)
);
