package changelog

import (
	"cmp"

	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/read/syntax"
)

var (
	codeCutOff        = diag.Define("cut-off-note", diag.Warning)
	codeOrphan        = diag.Define("orphan-text", diag.Warning)
	codeMismatch      = diag.Define("pr-mismatch", diag.Warning)
	codeAmbiguousDate = diag.Define("ambiguous-date", diag.Warning)
	codeInvalidDate   = diag.Define("invalid-date", diag.Warning)
	codeUnreadDate    = diag.Define("unread-date", diag.Warning)
	codeStrayHeading  = diag.Define("stray-heading", diag.Warning)
	codeBadAnnotation = diag.Define("bad-hint", diag.Error)
)

// place is a line of the document, or of a file that it includes.
type place struct {
	path string
	line int
}

func (r *reader) placeOf(b *syntax.Block) place { return place{cmp.Or(b.File, r.in.Path), b.Line} }

func (r *reader) report(code diag.Code, at place, fix, format string, args ...any) {
	r.result.Diagnostics = append(r.result.Diagnostics, code.At(at.path, at.line, format, args...).WithFix("%s", fix))
}

func (r *reader) reportCutOff(bullet *syntax.Block) {
	r.report(codeCutOff, r.placeOf(bullet), "Restore its end from the PR; what is there is shown.", "this note is cut off")
}

func (r *reader) reportOrphan(b *syntax.Block) {
	what := "text"
	if b.Kind == syntax.IndentedCode || b.Kind == syntax.FencedCode {
		what = "code"
	}
	r.report(codeOrphan, r.placeOf(b), "Move it into its note, before the trailer, or delete it; it is shown by itself.",
		"this %s belongs to no note", what)
}
