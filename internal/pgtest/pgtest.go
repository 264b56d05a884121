// Package pgtest gives each test an empty schema on the PostgreSQL server that
// DHF_TEST_POSTGRES names, and skips the test if it names none.
package pgtest

import (
	"context"
	"crypto/rand"
	"errors"
	"net"
	"net/url"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stretchr/testify/require"
)

// A Database is one test's schema, and the network that leads to it.
type Database struct {
	// URL connects to the schema.
	URL string

	mu    sync.Mutex
	down  bool
	conns []net.Conn
}

// New makes a schema that is dropped when the test ends.
func New(tb testing.TB) *Database {
	tb.Helper()
	server := os.Getenv("DHF_TEST_POSTGRES")
	if server == "" {
		tb.Skip("DHF_TEST_POSTGRES holds no postgres:// URL; see .ci/postgres")
	}
	address, err := url.Parse(server)
	require.NoError(tb, err)
	schema := "test_" + strings.ToLower(rand.Text())
	query := address.Query()
	query.Set("search_path", schema)
	address.RawQuery = query.Encode()

	admin := (&Database{URL: server}).Pool(tb)
	_, err = admin.Exec(tb.Context(), "CREATE SCHEMA "+schema)
	require.NoError(tb, err)
	tb.Cleanup(func() {
		_, err := admin.Exec(context.WithoutCancel(tb.Context()), "DROP SCHEMA "+schema+" CASCADE")
		require.NoError(tb, err)
	})
	return &Database{URL: address.String()}
}

// Pool returns a new pool, as one more machine would have.
func (d *Database) Pool(tb testing.TB) *pgxpool.Pool {
	tb.Helper()
	config, err := pgxpool.ParseConfig(d.URL)
	require.NoError(tb, err)
	config.ConnConfig.DialFunc = d.dial
	pool, err := pgxpool.NewWithConfig(context.WithoutCancel(tb.Context()), config)
	require.NoError(tb, err)
	tb.Cleanup(pool.Close)
	return pool
}

// Disconnect breaks every connection of the pools, and refuses new ones until
// reconnect is called.
func (d *Database) Disconnect() (reconnect func()) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, conn := range d.conns {
		conn.Close()
	}
	d.down, d.conns = true, nil
	return func() {
		d.mu.Lock()
		defer d.mu.Unlock()
		d.down = false
	}
}

func (d *Database) dial(ctx context.Context, network, address string) (net.Conn, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.down {
		return nil, errors.New("the network is down")
	}
	conn, err := new(net.Dialer).DialContext(ctx, network, address)
	if err == nil {
		d.conns = append(d.conns, conn)
	}
	return conn, err
}
