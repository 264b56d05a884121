// Package sql says whether database statements lose data or only read it. It
// knows SQL, the commands of the usual SQL shells, Redis and the MongoDB shell.
package sql

import (
	"slices"
	"strings"
)

// Destroys returns the first statement that drops or flushes stored data, or
// deletes every row of a table.
func Destroys(statements string) (words string, destroys bool) {
	for s := range split(statements) {
		if s.destroys() {
			return s.text, true
		}
	}
	return "", false
}

// OnlyReads reports whether every statement is known to change nothing.
func OnlyReads(statements string) bool {
	for s := range split(statements) {
		// Dialects disagree on whether \' ends a string, so more statements may follow it.
		if !s.reads() || strings.Contains(s.text, `\'`) {
			return false
		}
	}
	return true
}

func (s statement) destroys() bool {
	switch s.word(0) {
	case "flushall", "flushdb":
		return true
	case "explain":
		if !s.has("analyze") {
			return false
		}
	case "grant", "revoke":
		return false
	case "create": // the body of a trigger or routine does not run yet
		return false
	}
	for i, word := range s.words {
		switch next := s.word(i + 1); word {
		case "drop":
			if oneOf(next, "database schema table keyspace tablespace owned column partition") || next == "(" && s.word(i-1) == "." {
				return true
			}
		case "dropdatabase":
			return true
		case "truncate":
			if next != "(" && next != "" && (i == 0 || oneOf(s.word(i-1), "begin then")) {
				return true
			}
		case "deletemany", "remove":
			if next == "(" && (s.word(i+2) == ")" || s.word(i+2) == "{" && s.word(i+3) == "}") {
				return true
			}
		}
	}
	return s.deletesAll()
}

func (s statement) deletesAll() bool {
	i := slices.Index(s.words, "delete")
	if i < 0 || s.word(i+1) != "from" {
		return false
	}
	rest := s.words[i:]
	if where := slices.Index(rest, "where"); where >= 0 {
		return oneOf(strings.Join(rest[where+1:], ""), "true 1 1=1")
	}
	return !slices.Contains(rest, "limit")
}

func (s statement) reads() bool {
	switch first := s.word(0); first {
	case "select", "with", "values", "table", "from", "explain", "begin":
		for i, word := range s.words {
			if oneOf(word, "insert update delete merge into drop create alter exec gexec") && s.word(i-1) != "for" ||
				s.word(i+1) == "(" && oneOf(word, changingFunctions) {
				return false
			}
		}
		return true
	case "pragma":
		return !s.has("=") && !oneOf(s.word(1), "optimize wal_checkpoint incremental_vacuum") &&
			(!s.has("(") || strings.HasSuffix(s.word(1), "info") || strings.HasSuffix(s.word(1), "list") || strings.HasSuffix(s.word(1), "check"))
	case ".":
		return oneOf(s.word(1), "tables table schema fullschema indexes indices databases dbinfo dump headers header mode width "+
			"nullvalue separator show timer timeout quit exit help print eqp")
	case `\`:
		return strings.HasPrefix(s.word(1), "d") || oneOf(s.word(1), "l list c connect conninfo x t a z q sf sv pset timing echo encoding")
	case "db":
		for i, word := range s.words {
			if s.word(i+1) == "(" && !oneOf(word, mongoReads) || word == "$out" || word == "$merge" {
				return false
			}
		}
		return true
	case "config", "client", "memory", "slowlog":
		return oneOf(s.word(1), "get list info usage stats")
	default:
		return oneOf(first, "show describe desc summarize use commit rollback") || oneOf(first, redisReads)
	}
}

const (
	changingFunctions = "setval nextval pg_terminate_backend pg_cancel_backend pg_reload_conf lo_export lo_import lo_unlink " +
		"dblink_exec writefile edit load_extension"
	mongoReads = "find findone count countdocuments estimateddocumentcount distinct aggregate stats version getname getcollection " +
		"getcollectionnames getindexes getsiblingdb serverstatus limit skip sort pretty toarray explain objectid isodate"
	redisReads = "ping info dbsize keys scan get mget exists type ttl pttl strlen hget hmget hgetall hkeys hvals hlen hscan " +
		"llen lrange lindex smembers scard sismember sscan zrange zrevrange zrangebyscore zcard zscore zscan xlen xrange xinfo time"
)

func oneOf(word, list string) bool {
	for item := range strings.FieldsSeq(list) {
		if item == word {
			return true
		}
	}
	return false
}
