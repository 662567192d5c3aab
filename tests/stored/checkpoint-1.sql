PRAGMA application_id = 1129538411;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT);
INSERT INTO "facts" VALUES('identity','{"grid": "95c73277916cd889356177f0fe53991ec8b5e3f7839cdd7a44c8c2261bae1f94", "word list or score floor": "df101bb79700b71571ca19fb07233308", "set of options": "[6, null, 0]"}');
INSERT INTO "facts" VALUES('standing','[[[[[0, 24]], 0.6666666865348816]], 1, null]');
CREATE TABLE fills (count INTEGER, cells BLOB);
INSERT INTO "fills" VALUES(1,X'020013');
COMMIT;
