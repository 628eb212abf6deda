ALTER TABLE items ADD COLUMN status INTEGER NOT NULL DEFAULT 0 CHECK (status IN (0, 1, 2)); -- offered, hidden, retired
ALTER TABLE items ADD COLUMN source TEXT NOT NULL DEFAULT 'items'; -- the format that last described it
ALTER TABLE items ADD COLUMN cluster TEXT NOT NULL DEFAULT ''; -- stands in for an empty category
ALTER TABLE items ADD COLUMN merged_into INTEGER; -- for an item known only from orders, once its product has come

-- The SKUs and other names that lead to an item, case folded.
CREATE TABLE item_codes (
    code TEXT NOT NULL,
    item INTEGER NOT NULL,
    PRIMARY KEY (code, item)
) STRICT, WITHOUT ROWID;

CREATE INDEX item_codes_by_item ON item_codes (item);

-- How a shop knows an item.
CREATE TABLE listings (
    item        INTEGER PRIMARY KEY,
    shop        TEXT NOT NULL,
    reference   TEXT NOT NULL, -- how a link names it
    keys        TEXT NOT NULL, -- a JSON array: what names its rows in the shop's files
    links_known INTEGER NOT NULL
) STRICT;

-- The shop's own cross-sells, as it wrote them.
CREATE TABLE shop_links (
    seed     INTEGER NOT NULL,
    position INTEGER NOT NULL,
    text     TEXT NOT NULL,
    item     INTEGER, -- NULL while the catalog lacks it
    PRIMARY KEY (seed, position)
) STRICT, WITHOUT ROWID;

-- The links that an export added. They come back with the shop's own, and are neither labels nor hand-picked.
CREATE TABLE exported_links (
    seed INTEGER NOT NULL,
    item INTEGER NOT NULL,
    PRIMARY KEY (seed, item)
) STRICT, WITHOUT ROWID;

-- An order, or all that one customer did outside orders.
CREATE TABLE visits (
    is_order INTEGER NOT NULL,
    id       TEXT NOT NULL, -- the order's or the customer's
    customer TEXT NOT NULL, -- pseudonymous; empty for a guest
    lines    BLOB NOT NULL, -- 24 bytes each: Interaction in core/data/history.h, little-endian
    UNIQUE (is_order, id)
) STRICT;

CREATE TABLE customers (
    id         TEXT PRIMARY KEY,
    attributes TEXT NOT NULL -- a JSON object of strings
) STRICT, WITHOUT ROWID;

CREATE TABLE impressions (
    item       TEXT NOT NULL,
    click      INTEGER NOT NULL,
    propensity REAL
) STRICT;

-- By ids and names, so that a rule outlives imports. The numbers are those of core/rules/rule.h.
CREATE TABLE rules (
    scope    INTEGER NOT NULL CHECK (scope IN (0, 1, 2)),
    source   TEXT NOT NULL,
    target   TEXT NOT NULL,
    action   INTEGER NOT NULL CHECK (action BETWEEN 1 AND 5),
    sequence INTEGER NOT NULL,
    PRIMARY KEY (scope, source, target)
) STRICT, WITHOUT ROWID;

CREATE TABLE edits (
    id      INTEGER PRIMARY KEY,
    label   TEXT NOT NULL,
    inverse TEXT NOT NULL, -- JSON: the edit that undoes it, or that redoes it once it is undone
    undone  INTEGER NOT NULL DEFAULT 0
) STRICT;
