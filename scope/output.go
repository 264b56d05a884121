package scope

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dhfgate/dhf/internal/git"
)

// A hint is how strongly a folder's name says that a build made it.
type hint int

const (
	never     hint = iota
	ifIgnored      // also a common name for sources
	atTheTop       // deeper down, as in internal/build, only if git ignores it
	always
)

func outputHint(name string) hint {
	switch name {
	case "node_modules", ".venv", "__pycache__", ".pytest_cache", ".mypy_cache", ".ruff_cache", ".tox", ".nox",
		".hypothesis", "htmlcov", ".next", ".nuxt", ".output", ".turbo", ".vite", ".astro", ".angular", ".svelte-kit",
		".parcel-cache", ".docusaurus", ".nyc_output", ".eslintcache", "storybook-static", "playwright-report",
		".gradle", ".dart_tool", ".zig-cache", "zig-out", ".build", "DerivedData", ".cache":
		return always
	case "dist", "build", "target", "coverage", "venv", "_build":
		return atTheTop
	case "out", "bin", "obj", "tmp", ".tmp", "temp", "test-results", "_site", "vendor", "deps", "Pods":
		return ifIgnored
	}
	if strings.HasSuffix(name, ".egg-info") {
		return always
	}
	return never
}

// buildOutput recognises untracked build output. It starts git only for paths
// that are named like output, and asks each question once.
type buildOutput struct {
	tracked map[string][]string // by a worktree's root: its files, sorted
	folders map[string]outputFolder
}

type outputFolder struct {
	disposable bool
	repo       git.Repo
}

// holds reports whether path, in the governed folder top, is build output.
func (b *buildOutput) holds(ctx context.Context, top, path string) bool {
	dir := top
	for name := range strings.SplitSeq(strings.TrimLeft(path[len(top):], `/\`), string(filepath.Separator)) {
		if name == ".git" {
			return false
		}
		h, parent := outputHint(name), dir
		if dir = filepath.Join(dir, name); h == never {
			continue
		}
		if f := b.folder(ctx, dir, h == always || h == atTheTop && parent == top); f.disposable {
			return !b.tracks(ctx, f.repo, path)
		}
	}
	return false
}

func (b *buildOutput) folder(ctx context.Context, dir string, nameSuffices bool) outputFolder {
	if f, ok := b.folders[dir]; ok {
		return f
	}
	f := outputFolder{disposable: nameSuffices}
	if repo, ok := git.Find(filepath.Dir(dir)); ok {
		f = outputFolder{nameSuffices && !b.tracks(ctx, repo, dir) || ignoresNewFiles(ctx, repo, dir), repo}
	}
	if b.folders == nil {
		b.folders = map[string]outputFolder{}
	}
	b.folders[dir] = f
	return f
}

// tracks reports whether git tracks path or a file below it, or cannot say.
func (b *buildOutput) tracks(ctx context.Context, repo git.Repo, path string) bool {
	if repo.Root == "" {
		return false
	}
	files, ok := b.tracked[repo.Root]
	if !ok {
		listing, err := repo.Output(ctx, "ls-files", "-z")
		if err != nil {
			return true
		}
		if b.tracked == nil {
			b.tracked = map[string][]string{}
		}
		files = git.Fields(listing)
		b.tracked[repo.Root] = files
	}
	name, _ := below(repo.Root, path)
	_, isFile := slices.BinarySearch(files, name)
	next, _ := slices.BinarySearch(files, name+"/")
	return isFile || next < len(files) && strings.HasPrefix(files[next], name+"/")
}

// ignoresNewFiles asks about a file in dir, which covers both "dist/" and "dist/*".
func ignoresNewFiles(ctx context.Context, repo git.Repo, dir string) bool {
	_, err := repo.Output(ctx, "check-ignore", "--quiet", "--no-index", "--", filepath.Join(dir, "new-file"))
	return err == nil
}
