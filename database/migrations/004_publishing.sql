-- Retirement is the user's decision and `status` is the shop's, so neither overwrites the other.
ALTER TABLE items ADD COLUMN is_retired INTEGER NOT NULL DEFAULT 0;
UPDATE items SET is_retired = 1, status = id IN (
    SELECT entry.key FROM edits, json_each(inverse, '$.statuses') AS entry WHERE entry.value = 1) WHERE status = 2;

-- Former ids, SKUs and titles. `kind` is AliasKind in database/stores/alias_store.h.
CREATE TABLE item_aliases (
    kind  INTEGER NOT NULL,
    alias TEXT NOT NULL,
    item  INTEGER NOT NULL,
    PRIMARY KEY (kind, alias)
) STRICT, WITHOUT ROWID;

ALTER TABLE listings RENAME TO old_listings;
ALTER TABLE shop_links RENAME TO old_shop_links;

-- The columns are those of Listing in core/links/listing.h.
CREATE TABLE listings (
    platform    TEXT NOT NULL,
    item        INTEGER NOT NULL,
    presence    INTEGER NOT NULL CHECK (presence BETWEEN 0 AND 3),
    reference   TEXT NOT NULL,
    record      TEXT NOT NULL, -- JSON
    links_known INTEGER NOT NULL,
    PRIMARY KEY (platform, item)
) STRICT, WITHOUT ROWID;

-- The links that the last import showed. The columns are those of Link in core/links/link.h.
CREATE TABLE shop_links (
    platform  TEXT NOT NULL,
    seed      INTEGER NOT NULL,
    position  INTEGER NOT NULL,
    text      TEXT NOT NULL,
    item      INTEGER, -- NULL while the catalog lacks it
    origin    INTEGER NOT NULL CHECK (origin BETWEEN 0 AND 2),
    sequence  INTEGER NOT NULL,
    export_id INTEGER NOT NULL,
    PRIMARY KEY (platform, seed, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE exports (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    platform  TEXT NOT NULL,
    file_time INTEGER NOT NULL -- nanoseconds of Unix time
) STRICT;

-- The rows of exports that no import has confirmed.
CREATE TABLE pending_lists (
    platform   TEXT NOT NULL,
    seed       INTEGER NOT NULL,
    export_id  INTEGER NOT NULL,
    is_dormant INTEGER NOT NULL,
    links      TEXT NOT NULL, -- a JSON array of Link, with item keys
    PRIMARY KEY (platform, seed, export_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE deleted_links (
    platform TEXT NOT NULL,
    seed     INTEGER NOT NULL,
    item     INTEGER NOT NULL,
    sequence INTEGER NOT NULL,
    PRIMARY KEY (platform, seed, item)
) STRICT, WITHOUT ROWID;

INSERT INTO listings
SELECT shop, item, 0,
       iif(shop = 'woocommerce' AND keys ->> 0 != '', 'id:' || (keys ->> 0), reference),
       CASE shop
           WHEN 'shopify' THEN json_object('code', id, 'title', title)
           WHEN 'woocommerce' THEN json_object('platformId', coalesce(keys ->> 0, ''), 'code', coalesce(keys ->> 1, ''))
           WHEN 'google' THEN json_object('variantRows', (SELECT json_group_array(json_array(value)) FROM json_each(keys)))
           ELSE '{}'
       END,
       links_known
FROM old_listings JOIN items ON key = item;

INSERT INTO properties SELECT 'platform', shop FROM old_listings GROUP BY shop ORDER BY count(*) DESC LIMIT 1;

-- Format 3 also recorded the links of plain and failed exports. The record of a product is trusted only if the shop
-- has at least half of those links; otherwise they count as hand-picked.
CREATE TEMP TABLE trusted_seeds AS
SELECT seed FROM exported_links GROUP BY seed
HAVING avg((seed, item) IN (SELECT seed, item FROM old_shop_links WHERE item IS NOT NULL)) >= 0.5;

INSERT INTO exports SELECT 1, shop, 0 FROM old_listings WHERE EXISTS (SELECT 1 FROM exported_links) LIMIT 1;

INSERT INTO shop_links
SELECT shop, seed, position, text, item, iif(is_exported, 2, 0), 0, is_exported
FROM (SELECT link.*, shop,
             link.item IS NOT NULL AND seed IN trusted_seeds AND (seed, link.item) IN exported_links AS is_exported
      FROM old_shop_links AS link JOIN old_listings ON old_listings.item = seed);

-- The other recorded links may be in a file that the shop has loaded since the last import.
INSERT INTO pending_lists
SELECT seeds.platform, seed, 1, 1, json_group_array(json_object(
           'text', targets.reference, 'item', targets.item, 'origin', 2, 'sequence', 0, 'exportId', 1))
FROM exported_links AS link
JOIN listings AS seeds ON seeds.item = seed
JOIN listings AS targets ON targets.platform = seeds.platform AND targets.item = link.item
WHERE seed NOT IN trusted_seeds GROUP BY seeds.platform, seed;

DROP TABLE trusted_seeds;
DROP TABLE old_listings;
DROP TABLE old_shop_links;
DROP TABLE exported_links;

-- A primary key, so that importing an unchanged order changes no row.
ALTER TABLE visits RENAME TO old_visits;
CREATE TABLE visits (
    is_order INTEGER NOT NULL,
    id       TEXT NOT NULL, -- the order's or the customer's
    customer TEXT NOT NULL, -- pseudonymous; empty for a guest
    lines    BLOB NOT NULL, -- 24 bytes each: Interaction in core/data/history.h, little-endian
    PRIMARY KEY (is_order, id)
) STRICT;
INSERT INTO visits SELECT * FROM old_visits;
DROP TABLE old_visits;

-- Orders the customers whose ids are hashed, so that no result depends on the salt.
CREATE TABLE customer_numbers (
    number INTEGER PRIMARY KEY,
    id     TEXT NOT NULL UNIQUE
) STRICT;

CREATE TABLE imported_files (
    checksum  TEXT NOT NULL, -- SHA-256
    path      TEXT NOT NULL,
    series    TEXT NOT NULL, -- files of one series supersede each other; empty if none does
    file_time INTEGER NOT NULL, -- nanoseconds of Unix time
    sequence  INTEGER NOT NULL, -- later imports have higher numbers
    PRIMARY KEY (checksum, path)
) STRICT, WITHOUT ROWID;

-- The output files that GoesWith wrote, which it may overwrite.
CREATE TABLE written_files (
    checksum TEXT PRIMARY KEY -- SHA-256
) STRICT, WITHOUT ROWID;

-- In chunks, the SQLite changeset whose inverse undoes or redoes the last import.
CREATE TABLE import_changeset (
    position INTEGER PRIMARY KEY,
    bytes    BLOB NOT NULL
) STRICT;

ALTER TABLE runs ADD COLUMN feature_fingerprint TEXT NOT NULL DEFAULT '';
ALTER TABLE runs ADD COLUMN decision_fingerprint TEXT NOT NULL DEFAULT '';

DELETE FROM properties WHERE name = 'totals';
