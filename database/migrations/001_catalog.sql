CREATE TABLE items (
    key        INTEGER PRIMARY KEY,
    id         TEXT NOT NULL UNIQUE,
    title      TEXT NOT NULL DEFAULT '',
    category   TEXT NOT NULL DEFAULT '',
    image      TEXT NOT NULL DEFAULT '', -- a URL, an absolute path, or a path within the workspace
    price      REAL,
    stock      REAL,
    rating     REAL,
    attributes TEXT NOT NULL DEFAULT '{}', -- a JSON object of strings
    part       INTEGER NOT NULL CHECK (part IN (0, 1, 2)) -- train, validation, test
) STRICT;

CREATE TABLE pairs (
    seed       INTEGER NOT NULL,
    complement INTEGER NOT NULL,
    weight     REAL NOT NULL,
    PRIMARY KEY (seed, complement)
) STRICT, WITHOUT ROWID;

CREATE TABLE set_members (
    set_id TEXT NOT NULL,
    item   INTEGER NOT NULL,
    PRIMARY KEY (set_id, item)
) STRICT, WITHOUT ROWID;

CREATE TABLE imported_features (
    item   INTEGER PRIMARY KEY,
    vector BLOB NOT NULL -- little-endian 32-bit floats
) STRICT;

CREATE TABLE properties (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT;
