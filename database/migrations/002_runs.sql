-- A row exists only for a finished run, whose model file is models/<checksum>.safetensors.
CREATE TABLE runs (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    name        TEXT NOT NULL UNIQUE,
    note        TEXT NOT NULL DEFAULT '',
    recipe      TEXT NOT NULL, -- JSON: model, settings, seed, refit
    fingerprint TEXT NOT NULL,
    checksum    TEXT NOT NULL,
    validation  REAL,
    epochs      INTEGER NOT NULL,
    seconds     REAL NOT NULL,
    finished    TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP
) STRICT;

CREATE TABLE curve_points (
    run    INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    series TEXT NOT NULL,
    epoch  REAL NOT NULL,
    value  REAL NOT NULL
) STRICT;

CREATE INDEX curve_points_by_run ON curve_points (run);
