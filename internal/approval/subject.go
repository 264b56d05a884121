package approval

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/git"
	"github.com/dhfgate/dhf/internal/heredoc"
	"github.com/dhfgate/dhf/internal/secret"
	"github.com/dhfgate/dhf/lane"
)

// Subjects returns what in req needs a person's approval.
func Subjects(ctx context.Context, req *gate.Request) []lane.Subject {
	var subjects []lane.Subject
	known := destinations{}
	for i := range req.Effects {
		if effect := &req.Effects[i]; effect.Rating.Approval {
			subjects = append(subjects, ofEffect(ctx, req, effect, known))
		}
	}
	if lane.Holds(req) {
		subjects = append(subjects, lane.Subject{
			Text: fmt.Sprintf("This call, in the %s lane.", req.Lane),
			Key:  wholeCall(req),
		})
	}
	return subjects
}

func ofEffect(ctx context.Context, req *gate.Request, e *gate.Effect, known destinations) lane.Subject {
	subject := lane.Subject{Category: e.Category, Text: e.String()}
	switch {
	case e.Category == gate.Push && e.Branch != "":
		repo, url := known.of(ctx, e)
		subject.Branch = e.Branch
		subject.Key = digest(string(e.Access), repo, e.Remote, url)
		if url != "" && url != e.Remote {
			subject.Text += " The remote is " + url + "."
		}
	case e.Program == "" && req.Command == "":
		subject.Key = digest(e.Path, wholeCall(req))
	default:
		subject.Key = digest(slices.Concat([]string{e.Dir, e.Words, e.Path, e.Remote, e.Program}, e.Args)...)
	}
	subject.Text = secret.Redact(heredoc.DropBodies(subject.Text), req.Env...)
	return subject
}

// destinations holds git's answers within one call, which may push many branches.
type destinations map[[2]string]string

// of returns the repository that pushes and the address that its remote stands
// for now, so that an approval does not survive a change of either.
func (d destinations) of(ctx context.Context, e *gate.Effect) (repository, url string) {
	repo, ok := git.Find(e.Dir)
	if !ok {
		return e.Dir, ""
	}
	key := [2]string{repo.Dir, e.Remote}
	if _, asked := d[key]; !asked {
		// It fails if the remote is no name but already an address.
		urls, _ := repo.Output(ctx, "remote", "get-url", "--push", "--all", "--", e.Remote)
		d[key] = strings.Join(strings.Fields(string(urls)), " ")
	}
	return repo.Common, d[key]
}

// wholeCall identifies a call. A shell call is its command alone, since agents
// reword the description that goes with it.
func wholeCall(req *gate.Request) string {
	return digest(req.Dir, req.Tool, cmp.Or(req.Command, string(bytes.TrimSpace(req.Input))))
}

func digest(parts ...string) string {
	hash := sha256.New()
	for _, part := range parts {
		fmt.Fprintf(hash, "%d:%s", len(part), part)
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}
