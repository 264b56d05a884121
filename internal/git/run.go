package git

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
)

// Output runs a read-only git command at the top of the worktree and returns
// what it prints. Commands that compare file contents go through [Repo.Status].
func (r Repo) Output(ctx context.Context, args ...string) ([]byte, error) {
	return r.run(ctx, nil, args)
}

// Status runs git status in its NUL-separated porcelain format, with args.
//
// Content filters are programs, so they are switched off: a filtered file whose
// times have changed counts as modified. Submodules have filters of their own,
// so only a changed commit is reported for them.
func (r Repo) Status(ctx context.Context, args ...string) ([]byte, error) {
	names, err := r.Output(ctx, "config", "-z", "--name-only", "--get-regexp", `^filter\.`)
	if exit, ok := errors.AsType[*exec.ExitError](err); err != nil && (!ok || exit.ExitCode() != 1) {
		return nil, err // Status 1 means only that there is no filter.
	}
	return r.run(ctx, Fields(names), slices.Concat([]string{"status", "--porcelain", "-z", "--no-renames", "--ignore-submodules=dirty"}, args))
}

// Dirty returns the files that differ from HEAD, untracked ones included.
func (r Repo) Dirty(ctx context.Context) ([]string, error) {
	status, err := r.Status(ctx, "--untracked-files=all")
	paths := Fields(status)
	for i := range paths {
		paths[i] = paths[i][len("XY "):]
	}
	return paths, err
}

// SinceCheckout returns the sorted files, committed or not, that have changed
// since a new worktree was checked out.
func (r Repo) SinceCheckout(ctx context.Context) ([]string, error) {
	reflog, err := r.Output(ctx, "rev-list", "--walk-reflogs", "HEAD")
	heads := strings.Fields(string(reflog))
	if len(heads) == 0 {
		return nil, cmp.Or(err, fmt.Errorf("%s has no reflog", r.Root))
	}
	committed, diffErr := r.Output(ctx, "diff-tree", "-r", "-z", "--name-only", heads[len(heads)-1], "HEAD")
	paths, err := r.Dirty(ctx)
	paths = append(paths, Fields(committed)...)
	slices.Sort(paths)
	return slices.Compact(paths), errors.Join(diffErr, err)
}

// Fields splits the output of a command that was given -z.
func Fields(output []byte) []string {
	return strings.FieldsFunc(string(output), func(r rune) bool { return r == 0 })
}

// run runs git with the blanked settings, and those that name programs, empty.
func (r Repo) run(ctx context.Context, blanked, args []string) ([]byte, error) {
	// The caller's GIT_DIR and the like would point git at another repository.
	env := slices.DeleteFunc(os.Environ(), func(entry string) bool { return strings.HasPrefix(entry, "GIT_") })
	blanked = append(blanked, "core.fsmonitor")
	env = append(env, "LC_ALL=C", "GIT_OPTIONAL_LOCKS=0", "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=",
		"GIT_CONFIG_COUNT="+strconv.Itoa(len(blanked)))
	for i, key := range blanked {
		env = append(env, fmt.Sprintf("GIT_CONFIG_KEY_%d=%s", i, key), fmt.Sprintf("GIT_CONFIG_VALUE_%d=", i))
	}

	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, "git", slices.Concat([]string{
		"--no-pager", "-c", "core.hooksPath=" + os.DevNull, "--git-dir", r.Dir, "--work-tree", r.Root,
	}, args)...)
	cmd.Dir, cmd.Env, cmd.Stderr = r.Root, env, &stderr
	output, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("git %s in %s: %w: %s", args[0], r.Root, errors.Join(context.Cause(ctx), err), bytes.TrimSpace(stderr.Bytes()))
	}
	return output, nil
}
