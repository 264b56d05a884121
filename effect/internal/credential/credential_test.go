package credential_test

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/dhfgate/dhf/effect/internal/credential"
)

func TestPEMFilesAreJudgedByContent(t *testing.T) {
	for _, c := range []struct {
		name, content string
		want          bool
	}{
		{"server.pem", "-----BEGIN EC PRIVATE KEY-----", true},
		{"keycloak-ca.pem", "-----BEGIN CERTIFICATE-----", false},
		{"key.pem", "", true},
		{"chain.pem", "", false},
	} {
		got := credential.Is(filepath.Join(t.TempDir(), c.name), t.TempDir(), func() string { return c.content })
		assert.Equal(t, c.want, got, c.name)
	}
}
