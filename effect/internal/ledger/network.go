package ledger

import (
	"net/netip"
	"slices"
	"strings"

	"github.com/dhfgate/dhf/effect/internal/word"
	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/secret"
)

// Fetch records that c requests a URL, and reports whether that leaves this machine.
func (c *Cause) Fetch(url string) bool {
	if path, ok := strings.CutPrefix(url, "file://"); ok {
		c.Read(path)
		return false
	}
	host := HostOf(url)
	if c.isLocal(host) {
		c.Add(gate.Effect{Category: gate.Read, Remote: host})
		return false
	}
	c.Add(gate.Effect{Category: gate.Network, Remote: known(host)})
	c.Send(url)
	return true
}

// Send records that c sends the texts to another machine.
func (c *Cause) Send(texts ...string) {
	if slices.ContainsFunc(texts, secret.HasToken) {
		c.Add(gate.Effect{
			Category: gate.Secret, Needs: gate.CanNetwork,
			Detail: "would send a token that is written out in the call",
			Remedy: "Keep the token in an environment variable, and pass the variable.",
		})
	}
}

// OtherHost returns the machine that a host name, URL or connection string
// leads to, and false if it is this one. The name is empty if it is unknown.
func (c *Cause) OtherHost(address string) (string, bool) {
	scheme, _, _ := strings.Cut(address, ":")
	scheme, _, _ = strings.Cut(scheme, "+")
	switch scheme {
	case "", "unix", "npipe", "fd", "file", "sqlite", "sqlite3":
		return "", false
	}
	host := HostOf(address)
	for setting := range strings.FieldsFuncSeq(address, func(r rune) bool { return strings.ContainsRune(" ;?&", r) }) {
		switch key, value, _ := strings.Cut(setting, "="); strings.ToLower(key) {
		case "host", "hostaddr", "server":
			host = HostOf(value)
		case "dbname", "user", "port":
			if strings.HasPrefix(address, setting) && !strings.Contains(address, "host") {
				return "", false
			}
		}
	}
	return known(host), host != "" && host != "." && !c.isLocal(host)
}

// HostOf returns the host in a URL, which may lack its scheme.
func HostOf(url string) string {
	if scheme, rest, ok := strings.Cut(url, "://"); ok && !strings.ContainsAny(scheme, "/?#") {
		url = rest
	}
	if end := strings.IndexAny(url, `/?#\`); end >= 0 {
		url = url[:end]
	}
	url = url[strings.LastIndexByte(url, '@')+1:]
	if rest, ok := strings.CutPrefix(url, "["); ok {
		url, _, _ = strings.Cut(rest, "]")
	} else if host, _, _ := strings.Cut(url, ":"); !strings.Contains(url, "::") {
		if host == "" && url != "" {
			return "localhost" // As in ":8080".
		}
		url = host
	}
	return strings.ToLower(url)
}

func (c *Cause) isLocal(host string) bool {
	if address, err := netip.ParseAddr(host); err == nil {
		return address.IsLoopback() || address.IsUnspecified()
	}
	// In a container, a plain name is another container.
	isNeighbour := c.Guest && word.Known(host) && (!strings.Contains(host, ".") || host == "host.docker.internal")
	return host == "localhost" || strings.HasSuffix(host, ".localhost") || isNeighbour
}

func known(s string) string {
	if word.Known(s) {
		return s
	}
	return ""
}
