package sql_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/dhfgate/dhf/effect/internal/sql"
)

var (
	reading = []string{
		"", "SELECT count(*) FROM t; select 'DROP TABLE t' -- ; drop table t", "/* truncate t; */ SELECT truncate(1.5, 0)",
		"WITH a AS (SELECT 1) SELECT * FROM a FOR UPDATE", "EXPLAIN SELECT 1", "SHOW TABLES", `\dt+ public.*`, ".headers on\n.tables",
		"PRAGMA table_info(t)", "KEYS *", "config get dir", "db.users.find({a: 1}).limit(2)",
	}
	changing = []string{
		"INSERT INTO t VALUES ('drop table t')", "UPDATE t SET a = 1", "DELETE FROM t WHERE id = 1", "DROP INDEX i", "DROP VIEW v",
		"CREATE TABLE t (a int REFERENCES u ON DELETE CASCADE)", "ALTER TABLE t ALTER a DROP NOT NULL", "GRANT TRUNCATE ON t TO u",
		"CREATE FUNCTION f() AS $$ BEGIN PERFORM 1; DELETE FROM t; END $$", "EXPLAIN DELETE FROM t", "SELECT * INTO u FROM t",
		"SELECT setval('s', 1)", "PRAGMA journal_mode=WAL", ".tables\n.shell ls", `\i a.sql`, "SET flushall 1", "db.t.deleteMany({a: 1})",
	}
	destroying = []string{
		"DROP TABLE t", "drop\ndatabase if exists d", "DROP SCHEMA public CASCADE", "TRUNCATE t", `DELETE FROM "t"`, "DELETE FROM t WHERE 1 = 1",
		"ALTER TABLE t DROP COLUMN a", "DO $$ BEGIN TRUNCATE t", "FLUSHALL", "db.dropDatabase()", "db.t.drop()", "db.t.deleteMany({})",
	}
)

func TestStatements(t *testing.T) {
	for i, group := range [][]string{reading, changing} {
		for _, s := range group {
			_, destroys := sql.Destroys(s)
			assert.False(t, destroys, s)
			assert.Equal(t, i == 0, sql.OnlyReads(s), s)
		}
	}
	for _, s := range destroying {
		words, _ := sql.Destroys("\ufeffSELECT ';';\r\n.mode csv\r\n" + s + "; SELECT 1")
		assert.Equal(t, s, words)
		assert.False(t, sql.OnlyReads(s), s)
	}
}

func FuzzDestroys(f *testing.F) {
	for _, s := range append(changing, destroying...) {
		f.Add(s)
	}
	f.Fuzz(func(t *testing.T, s string) {
		sql.OnlyReads(s)
		words, destroys := sql.Destroys(s)
		assert.Contains(t, s, words)
		assert.Equal(t, destroys, words != "")
	})
}
