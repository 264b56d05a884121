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

func TestLocations(t *testing.T) {
	home := t.TempDir()
	for file, want := range map[string]bool{
		".authinfo":                   true,
		".cloudflared/cert.pem":       true,
		".cloudflared/config.yml":     false,
		".dbt/profiles.yml":           true,
		".dbt/.user.yml":              false,
		".hex/hex.config":             true,
		".hex/packages/hexpm/a.tar":   false,
		".nuget/NuGet/NuGet.Config":   false,
		".oci/config":                 false,
		".oci/sessions/DEFAULT/token": true,
		".sbt/.credentials":           true,
		".sbt/repositories":           false,
		".subversion/auth/svn.simple": true,
		".subversion/config":          false,

		".config/chromium":                                   true,
		".config/chromium-flags.conf":                        false,
		".config/google-chrome/Default/Login Data":           true,
		".config/google-chrome/NativeMessagingHosts/a.json":  false,
		".config/google-chrome/Default/Extensions/a/main.js": false,
		".mozilla/firefox/a.default/key4.db":                 true,
		".mozilla/firefox/profiles.ini":                      false,

		"Library/Application Support/Google/Chrome/Default/Cookies": true,
		"Library/Application Support/pypoetry/auth.toml":            true,
		"Library/Application Support/pypoetry/config.toml":          false,

		"app/android/key.properties": true,
		"app/gradle.properties":      false,
		"app/.dbt/profiles.yml":      false,
		"app/src/cookies":            false,
	} {
		assert.Equal(t, want, credential.Is(filepath.Join(home, file), home, func() string { return "" }), file)
	}
}
