// Package ident makes the ids of records, requests and checkpoints.
package ident

import (
	"encoding/binary"
	"math/rand/v2"

	"github.com/oklog/ulid/v2"
)

// New returns a ULID. It draws on the runtime's generator, which the system has
// already seeded: setting up any other would slow each hook process.
func New() string {
	var id ulid.ULID
	binary.BigEndian.PutUint64(id[:8], ulid.Now()<<16|rand.Uint64()>>48)
	binary.BigEndian.PutUint64(id[8:], rand.Uint64())
	return id.String()
}
