package inline

import (
	"cmp"
	"strings"
)

// inMemory is the name of a database that is not kept.
const inMemory = ":memory:"

// connect returns a connection to the database in a file.
func (c call) connect(file value) value {
	name, _, _ := strings.Cut(strings.TrimPrefix(file.literal(), "file:"), "?")
	if name == inMemory || file.kind == temporary || len(c.args) == 0 {
		return value{kind: database, text: inMemory}
	}
	if name != "" {
		name = join(c.e.dir, literal(name)).literal()
	}
	return value{kind: database, text: name}
}

// query applies a method of a connection or of one of its cursors.
func (c call) query(db value, method string) value {
	switch {
	case names(" execute executemany executescript sql exec prepare query run ").has(method):
		c.relyOn(c.arg(0))
		statements := c.arg(0).literal()
		if statements == "" {
			c.opaque()
			return db
		}
		c.add(Action{Kind: Query, Text: statements, Dest: db.text})
		if method == "prepare" || method == "query" { // a statement, which takes no more SQL
			return value{}
		}
		return db
	case method == "cursor":
		return db
	case names(" fetchone fetchmany fetchall commit rollback close ").has(method):
		return value{}
	}
	return c.opaque()
}

// dotenv returns the variables of a file that a dotenv library loads.
func dotenv(file value) value {
	return value{kind: settings, text: cmp.Or(file.literal(), ".env")}
}

// setting applies a method of such variables. One of them counts as if it were
// in the environment, and all of them as the file's content.
func (c call) setting(all value, method string) value {
	switch method {
	case "get":
		return variable(c.arg(0).literal())
	case "keys":
		return value{}
	}
	return c.file(Read, literal(all.text))
}

// method applies a method of a value that is no module.
func (c call) method(receiver value, name string) value {
	switch receiver.kind {
	case database:
		return c.query(receiver, name)
	case settings:
		return c.setting(receiver, name)
	}
	return c.e.lang.method(receiver, name, c)
}
