package condition

import (
	"path/filepath"
	"runtime"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/google/cel-go/common/decls"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"

	"github.com/dhfgate/dhf/internal/realpath"
)

// The helpers, which authors call as subject.under(folder) and
// subject.glob(pattern). A macro hands them the facts as a third argument,
// under a name that no author can spell.
const (
	underName = "under"
	globName  = "glob"
	factsName = "@facts"
)

// factsValue carries the facts through the interpreter, which sees the ref.Val.
type factsValue struct {
	ref.Val
	facts *Facts
}

var helpers = sync.OnceValue(func() []*decls.FunctionDecl {
	return []*decls.FunctionDecl{helper(underName, (*Facts).under), helper(globName, (*Facts).glob)}
})

func helper(name string, test func(f *Facts, subject, argument string) (bool, error)) *decls.FunctionDecl {
	call := func(args ...ref.Val) ref.Val {
		subject, isText := args[0].(types.String)
		argument, alsoText := args[1].(types.String)
		carrier, isFacts := args[2].(*factsValue)
		if !isText || !alsoText || !isFacts {
			return decls.MaybeNoSuchOverload(name, args...)
		}
		holds, err := test(carrier.facts, string(subject), string(argument))
		if err != nil {
			return types.NewErr("%s(%q): %v", name, argument, err)
		}
		return types.Bool(holds)
	}
	signature := []*types.Type{types.StringType, types.StringType, types.DynType}
	return must(decls.NewFunction(name, decls.Overload(name, signature, types.BoolType), decls.SingletonFunctionBinding(call)))
}

// under reports whether path is folder or lies in it.
func (f *Facts) under(path, folder string) (bool, error) {
	if path == "" || folder == "" {
		return false, nil
	}
	if !filepath.IsAbs(path) {
		path = f.resolve(path)
	}
	_, below := realpath.Below(f.resolve(folder), spell(path))
	return below, nil
}

// glob matches a name, such as a branch, as it stands. For a path, the fixed
// start of the pattern is a place, unless the pattern starts with **.
func (f *Facts) glob(subject, pattern string) (bool, error) {
	if subject == "" {
		return false, nil
	}
	if !filepath.IsAbs(subject) {
		return doublestar.Match(pattern, subject)
	}
	subject, pattern = spell(subject), spell(pattern)
	if strings.HasPrefix(pattern, "**") {
		return doublestar.Match(pattern, filepath.ToSlash(subject))
	}
	if !strings.ContainsAny(pattern, `*?[{\`) {
		return f.resolve(pattern) == subject, nil
	}
	folder, pattern := doublestar.SplitPattern(pattern)
	rest, below := realpath.Below(f.resolve(folder), subject)
	if !below || rest == "" {
		return below && pattern == "**", nil
	}
	return doublestar.Match(pattern, filepath.ToSlash(rest))
}

// resolve returns where a place that an author wrote leads. An effect's path
// has no links in it, so a rule about a linked folder would otherwise never fire.
func (f *Facts) resolve(place string) string {
	if f.links == nil {
		f.links = realpath.Remembering(0)
	}
	return spell(f.links.Join(realpath.Start(f.Request.Home, f.Request.Root, place)))
}

// spell folds the letter case of a path on the systems that usually ignore it.
func spell(path string) string {
	if runtime.GOOS == "darwin" || runtime.GOOS == "windows" {
		return strings.ToLower(path)
	}
	return path
}
