-- Each column "record" holds one of the records of records.py, as JSON

-- Each file's bytes, once
CREATE TABLE blob (hash TEXT PRIMARY KEY, data BLOB NOT NULL);

-- The number is the order of arrival. Identity is a digest of who, when and which files.
CREATE TABLE hand_in (number INTEGER PRIMARY KEY, identity TEXT UNIQUE, record TEXT NOT NULL);

-- Source is a digest of the path, and content one of the hand-ins. The latest has the highest turn.
CREATE TABLE download (
    number INTEGER PRIMARY KEY, source TEXT, content TEXT, turn INTEGER, UNIQUE (source, content)
);
CREATE TABLE download_hand_in (download INTEGER, hand_in INTEGER, PRIMARY KEY (download, hand_in));

CREATE TABLE choice (number INTEGER PRIMARY KEY, record TEXT NOT NULL);

-- The cache: the last verdicts on some files. Those that are not firm are never reused.
CREATE TABLE verdict (
    problem TEXT, files TEXT, is_firm INTEGER, record TEXT NOT NULL, PRIMARY KEY (problem, files)
);

-- What the runs have given out. A row is not finished until all of its run's files are in place.
CREATE TABLE published_grade (number INTEGER PRIMARY KEY, is_finished INTEGER, record TEXT);
CREATE TABLE published_file (number INTEGER PRIMARY KEY, record TEXT NOT NULL);

CREATE TABLE setting (record TEXT NOT NULL)
