package ledger

import (
	"path/filepath"
	"strings"

	"github.com/dhfgate/dhf/effect/internal/loss"
	"github.com/dhfgate/dhf/effect/internal/view"
	"github.com/dhfgate/dhf/effect/internal/word"
	"github.com/dhfgate/dhf/gate"
)

// Write records that c replaces the content of a file, or fills a folder.
func (c *Cause) Write(path string, content word.Stream) {
	if resolved, ok := c.open(path, content); ok {
		c.replace(resolved, content)
		c.Files.Write(resolved, content)
	} else if content.Has(word.Committed) {
		results, _ := c.Results(path)
		for _, result := range results {
			c.replace(result, content)
		}
	}
}

// Append records that c adds content to a file.
func (c *Cause) Append(path string, content word.Stream) {
	if resolved, ok := c.open(path, content); ok {
		c.Add(c.change(resolved, gate.Writes))
		c.Files.Append(resolved, content)
	}
}

// Edit records that c reads a file and changes it in place.
func (c *Cause) Edit(path string) {
	before := c.Read(path)
	if resolved, ok := c.open(path, word.Stream{}); ok {
		c.Add(c.change(resolved, gate.Writes))
		// An edit seldom changes what a script does, so its old text is the best guess.
		c.Files.Write(resolved, before)
	}
}

// Touch records that c creates a file, or changes its mode or times.
func (c *Cause) Touch(path string) {
	if resolved, ok := c.open(path, word.Stream{}); ok {
		c.Add(c.change(resolved, gate.Writes))
		if c.Files.Stat(resolved).Kind == view.Absent {
			c.Files.Write(resolved, word.Stream{})
		}
	}
}

// Mkdir records that c makes a folder.
func (c *Cause) Mkdir(path string) {
	if resolved, ok := c.open(path, word.Stream{}); ok {
		c.Add(c.change(resolved, gate.Writes))
		c.Files.Mkdir(resolved)
	}
}

// Unpack notes that new files in a folder come from an archive, which matters if that is downloaded.
func (c *Cause) Unpack(dir string, archive word.Stream) {
	if resolved := c.Resolve(dir); word.Known(resolved) && archive.Has(word.Fetched) && !c.Guest && !c.Dry {
		c.Files.Fill(resolved, word.Fetched)
	}
}

// WriteIn records that c changes files in a folder, without saying which.
func (c *Cause) WriteIn(dir, detail, remedy string) {
	resolved := c.Resolve(dir)
	if !word.Known(resolved) {
		c.changeUnresolved(resolved, gate.Writes)
		return
	}
	access := gate.Writes
	if resolved == c.Session.Root {
		access = gate.Reads // The root is no build output and no link, so the cheap answer is right.
	}
	zone := c.zone(resolved, access)
	if detail == "" && zone != gate.Governed {
		detail = "would change files in " + resolved
	}
	c.Alter(zone, detail, remedy)
	c.Unseen = true
}

// open resolves a path for writing. If that leads to no known file, it records
// what the write does instead and reports false.
func (c *Cause) open(path string, content word.Stream) (string, bool) {
	if path != "/dev/null" {
		c.Print(content)
	}
	if host, ok := socketHost(path); ok {
		c.Fetch(host)
		return "", false
	}
	if path == "" || c.Guest || c.Dry || isStream(path) {
		return "", false
	}
	resolved := c.Resolve(path)
	switch {
	case isDisk(resolved):
		e := c.change(word.Show(resolved), gate.Writes)
		e.Category, e.Detail = gate.Destructive, "would write over the device "+resolved
		c.Add(e)
	case !word.Known(resolved):
		c.changeUnresolved(resolved, gate.Writes)
	default:
		return resolved, !isStream(resolved)
	}
	return "", false
}

// change returns the effect of a recoverable change to a resolved path.
func (c *Cause) change(resolved string, access gate.Access) gate.Effect {
	zone := c.zone(resolved, access)
	return gate.Effect{Category: changeIn(zone), Access: access, Path: resolved, Zone: zone}
}

// changeUnresolved records a recoverable change to a path that has marks.
func (c *Cause) changeUnresolved(resolved string, access gate.Access) {
	if c.Guest || c.Dry {
		return
	}
	zone, settled := c.zoneOfPartial(resolved, access)
	e := gate.Effect{Category: changeIn(zone), Access: access, Zone: zone}
	switch {
	case settled:
		e.Detail = "would " + string(access) + " " + word.Prefix(resolved) + "…"
	case c.Via != "":
		e = gate.Effect{Category: gate.Run}
	}
	c.Add(e)
	c.Unseen = true
}

// replace records that the file at a resolved path loses its content.
func (c *Cause) replace(resolved string, content word.Stream) {
	e := c.change(resolved, gate.Writes)
	if entry := c.Files.Stat(resolved); entry.Kind == view.File && entry.Origin != "" && e.Zone != gate.Scratch {
		switch {
		case c.IsCredential(resolved):
			e.Category, e.Needs = gate.Secret, gate.CanWrite
			e.Detail = "would overwrite the credentials in " + c.Show(resolved)
			e.Remedy = "Put the new values in a template such as .env.example, and ask the person to copy them."
		case content.Has(word.Committed):
			c.Judge(&e, "discard", loss.Query{Path: entry.Origin, Kinds: loss.Edited})
		case isDatabase(resolved):
			c.Judge(&e, "overwrite", loss.Query{Path: entry.Origin, Kinds: loss.Untracked | loss.Ignored})
		}
	}
	c.Add(e)
}

func isDatabase(path string) bool {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".sqlite", ".sqlite3", ".db", ".db3", ".duckdb", ".rdb", ".mdb", ".tfstate":
		return true
	}
	return false
}

// WriteIfGuarded records that c may write path, if that is protected or persistence.
func (c *Cause) WriteIfGuarded(path string) {
	if resolved := c.Resolve(path); word.Known(resolved) && !c.Guest && !c.Dry {
		if e := c.change(resolved, gate.Writes); e.Zone == gate.Protected || e.Zone == gate.Persistence {
			c.Add(e)
		}
	}
}
