package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dhfgate/dhf/internal/git"
	"github.com/dhfgate/dhf/internal/install"
	"github.com/dhfgate/dhf/internal/realpath"
)

var errNoHost = errors.New("found no agent host on PATH or in the home folder")

// eachHost visits the named hosts, or else those that are found. One host's
// failure does not keep the others from their turn.
func (a *app) eachHost(names []string, visit func(install.Site, *install.Host) error) error {
	site, err := a.site()
	if err != nil {
		return err
	}
	hosts := slices.DeleteFunc(install.Hosts(), func(host *install.Host) bool { return len(names) > 0 || !host.Found(site) })
	for _, name := range names {
		host, err := install.Named(name)
		if err != nil {
			return err
		}
		hosts = append(hosts, host)
	}
	if len(hosts) == 0 {
		return fmt.Errorf("%w; name one of: %s", errNoHost, strings.Join(install.Names(), ", "))
	}
	for _, host := range hosts {
		if failure := visit(site, host); failure != nil {
			err = errors.Join(err, fmt.Errorf("%s was left as it is: %w", host.Name, failure))
		}
	}
	return err
}

func (a *app) site() (install.Site, error) {
	session := a.session()
	if !filepath.IsAbs(session.Home) {
		return install.Site{}, errors.New("HOME is not set to an absolute path")
	}
	dir, err := os.Getwd()
	if err != nil {
		return install.Site{}, err
	}
	dir = realpath.Of(dir)
	site := install.Site{Home: session.Home, Project: dir, Dir: dir, Getenv: session.Getenv, CLI: a.command()}
	if repo, ok := git.Find(site.Project); ok {
		site.Project = repo.Root
	}
	return site, nil
}
