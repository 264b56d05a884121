// Package credential recognises files that hold credentials.
package credential

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dhfgate/dhf/internal/realpath"
)

// inHome lists where programs keep credentials, relative to the home folder.
var inHome = []string{
	".authinfo", ".aws/cli/cache", ".aws/credentials", ".aws/sso/cache", ".azure", ".boto", ".bundle/config",
	".cache/huggingface/stored_tokens", ".cache/huggingface/token", ".cargo/credentials", ".cargo/credentials.toml",
	".claude/.credentials.json", ".cloudflared/cert.pem", ".codex/auth.json", ".composer/auth.json", ".config/.wrangler/config",
	".config/argocd/config", ".config/composer/auth.json", ".config/configstore/firebase-tools.json", ".config/containers/auth.json",
	".config/dart/pub-credentials.json", ".config/doctl/config.yaml", ".config/gcloud", ".config/gh/hosts.yml",
	".config/git/credentials", ".config/github-copilot", ".config/glab-cli/config.yml", ".config/hcloud/cli.toml",
	".config/helm/registry/config.json", ".config/hub", ".config/netlify/config.json", ".config/ngrok/ngrok.yml", ".config/op",
	".config/pypoetry/auth.toml", ".config/rclone/rclone.conf", ".config/sops/age", ".config/stripe/config.toml",
	".copilot/config.json", ".databrickscfg", ".dbt/profiles.yml", ".docker/config.json", ".doppler/.doppler.yaml", ".fly/config.yml",
	".gem/credentials", ".gemini/oauth_creds.json", ".gnupg", ".gradle/gradle.properties", ".hex/hex.config", ".huggingface/token",
	".ivy2/.credentials", ".kaggle/kaggle.json", ".kube/config", ".local/share/com.vercel.cli/auth.json",
	".local/share/gem/credentials", ".local/share/keyrings", ".local/share/opencode/auth.json", ".m2/settings-security.xml",
	".m2/settings.xml", ".my.cnf", ".mylogin.cnf", ".ngrok2/ngrok.yml", ".npmrc", ".oci/sessions", ".password-store",
	".railway/config.json", ".s3cfg", ".sbt/.credentials", ".sentryclirc", ".snowflake/connections.toml", ".snowsql/config",
	".subversion/auth", ".supabase/access-token", ".talos/config", ".terraform.d/credentials.tfrc.json", ".terraformrc",
	".wrangler/config", ".yarnrc.yml", "library/application support/com.vercel.cli/auth.json",
	"library/application support/dart/pub-credentials.json", "library/application support/doctl/config.yaml",
	"library/application support/ngrok/ngrok.yml", "library/application support/pypoetry/auth.toml",
	"library/application support/sops/age", "library/keychains", "library/preferences/.wrangler/config",
	"library/preferences/netlify/config.json",
}

// plainInHome lists the settings and logs that lie among those.
var plainInHome = []string{
	".azure/config", ".azure/logs", ".config/gcloud/active_config", ".config/gcloud/configurations", ".config/gcloud/logs",
	".gnupg/gpg-agent.conf", ".gnupg/gpg.conf",
}

// folders lists the folders of the home that exist to hold one of those.
var folders = []string{".aws", ".aws/sso", ".config/gh", ".docker", ".kube", ".ssh"}

// browsers lists the folders of browsers' profiles, where only logins are credentials.
var browsers = []string{
	".config/chromium", ".config/google-chrome", ".mozilla/firefox",
	"library/application support/firefox/profiles", "library/application support/google/chrome",
}

// logins lists the files of a profile that hold passwords, sessions or the key to them.
var logins = []string{"cookies", "cookies.sqlite", "key4.db", "local state", "login data", "logins.json", "web data"}

// Is reports whether the resolved path is a credential file, or a folder of
// them. It calls content only for a file that may hold a key or a certificate.
func Is(file, home string, content func() string) bool {
	if rel, ok := realpath.Below(home, file); ok && rel != "" && (rel[0] == '.' || rel[0] == 'L') {
		rel = strings.ToLower(filepath.ToSlash(rel))
		within := func(place string) bool {
			rest, ok := strings.CutPrefix(rel, place)
			return ok && (rest == "" || rest[0] == '/')
		}
		if slices.Contains(folders, rel) || slices.ContainsFunc(inHome, within) {
			return !slices.ContainsFunc(plainInHome, within)
		}
		if slices.ContainsFunc(browsers, within) {
			return slices.Contains(browsers, rel) || slices.Contains(logins, path.Base(rel))
		}
	}
	name, parent := strings.ToLower(filepath.Base(file)), filepath.Base(filepath.Dir(file))
	switch {
	case parent == ".ssh":
		return !isPublicSSH(name)
	case parent == ".aws" && name == "credentials", file == "/etc/shadow", file == "/etc/gshadow",
		file == "/etc/rancher/k3s/k3s.yaml", file == "/etc/kubernetes/admin.conf":
		return true
	case strings.HasPrefix(file, "/etc/wireguard/"):
		return !strings.Contains(name, "pub")
	case strings.HasPrefix(file, "/run/secrets/"), strings.HasPrefix(file, "/var/run/secrets/"): // Mounted into a container.
		return name != "namespace" && path.Ext(name) != ".crt"
	case path.Ext(name) == ".pem":
		text := content()
		return strings.Contains(text, "PRIVATE KEY") || Named(name) && !strings.Contains(text, "-----BEGIN ")
	case isTranslation(file):
		return false
	}
	return Named(name)
}

// Named reports whether a file of this name is a credential wherever it lies.
func Named(name string) bool {
	name = strings.ToLower(name)
	if isTemplate(name) {
		return false
	}
	switch name {
	case ".env", ".netrc", "_netrc", ".pgpass", ".pypirc", ".git-credentials", ".vault-token", ".htpasswd", ".dev.vars",
		"credentials.json", ".credentials.json", "secrets.json", "secrets.yaml", "secrets.yml", "secrets.toml", ".secrets", "kubeconfig",
		"key.properties", "keystore.properties",
		"id_rsa", "id_dsa", "id_ecdsa", "id_ed25519", "id_ecdsa_sk", "id_ed25519_sk":
		return true
	}
	switch path.Ext(name) {
	case ".env", ".p8", ".p12", ".pfx", ".jks", ".keystore", ".ppk", ".kdbx":
		return true
	case ".key":
		return !strings.Contains(name, "pub")
	case ".pem":
		return !strings.Contains(name, "pub") && (strings.Contains(name, "key") || strings.Contains(name, "priv"))
	case ".json":
		return strings.HasPrefix(name, "service-account") || strings.HasPrefix(name, "service_account") ||
			strings.HasPrefix(name, "serviceaccountkey") || strings.Contains(name, "firebase-adminsdk") || strings.HasPrefix(name, "client_secret")
	case ".js", ".cjs", ".mjs", ".ts", ".rb", ".rs", ".go", ".py", ".md":
		return false
	}
	return strings.HasPrefix(name, ".env.") || strings.HasPrefix(name, ".env-") ||
		strings.HasPrefix(name, "ssh_host_") && strings.HasSuffix(name, "_key")
}

func isTemplate(name string) bool {
	for part := range strings.FieldsFuncSeq(name, func(r rune) bool { return r == '.' || r == '-' || r == '_' }) {
		switch part {
		case "example", "sample", "template", "tmpl", "tpl", "dist", "defaults", "schema":
			return true
		}
	}
	return false
}

// isTranslation reports whether file holds an interface's texts, where credentials.json is about credentials.
func isTranslation(file string) bool {
	file = filepath.ToSlash(file)
	return path.Ext(file) == ".json" && (strings.Contains(file, "/locales/") || strings.Contains(file, "/i18n/"))
}

func isPublicSSH(name string) bool {
	return strings.HasSuffix(name, ".pub") || name == "allowed_signers" ||
		strings.HasPrefix(name, "config") || strings.HasPrefix(name, "known_hosts") || strings.HasPrefix(name, "authorized_keys")
}
