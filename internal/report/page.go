package report

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"encoding/json"
	"io"
	"strings"
)

// The page is constant but for the report, which it holds as JSON. Its script
// sets only text nodes from that, and its policy lets nothing else run or load.
var (
	//go:embed page.html
	page string
	//go:embed page.css
	style string
	//go:embed page.js
	script string
)

// WriteHTML writes the report as a page that needs no other file.
func (r *Report) WriteHTML(w io.Writer) error {
	// A browser hashes the text after it has made all line breaks LF.
	style, script := strings.ReplaceAll(style, "\r", ""), strings.ReplaceAll(script, "\r", "")
	before, after, _ := strings.Cut(strings.NewReplacer(
		"{{policy}}", "default-src 'none'; base-uri 'none'; form-action 'none'; style-src "+source(style)+"; script-src "+source(script),
		"{{style}}", style,
		"{{script}}", script,
	).Replace(page), "{{report}}")
	if _, err := io.WriteString(w, before); err != nil {
		return err
	}
	if err := r.WriteJSON(w); err != nil {
		return err
	}
	_, err := io.WriteString(w, after)
	return err
}

// WriteJSON writes the report's data. It escapes <, so that no text can end the
// element that holds it in the page.
func (r *Report) WriteJSON(w io.Writer) error { return json.NewEncoder(w).Encode(r) }

func source(inline string) string {
	sum := sha256.Sum256([]byte(inline))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
