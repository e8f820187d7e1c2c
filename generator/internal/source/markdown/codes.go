package markdown

import "github.com/annals/annals/generator/internal/diag"

var (
	codeCutOff        = diag.Define("cut-off-note", diag.Warning)
	codeOrphan        = diag.Define("orphan-text", diag.Warning)
	codeMismatch      = diag.Define("pr-mismatch", diag.Warning)
	codeAmbiguousDate = diag.Define("ambiguous-date", diag.Warning)
	codeInvalidDate   = diag.Define("invalid-date", diag.Warning)
	codeUnreadDate    = diag.Define("unread-date", diag.Warning)
	codeStrayHeading  = diag.Define("stray-heading", diag.Warning)
	codeUnclosed      = diag.Define("unclosed-block", diag.Warning)
	codeBadHint       = diag.Define("bad-hint", diag.Warning)
	codeTooDeep       = diag.Define("too-deep", diag.Error)
	codeTooManyLinks  = diag.Define("too-many-links", diag.Error)
)

func (r *reader) report(code diag.Code, line int, fix, format string, args ...any) {
	r.result.Diagnostics = append(r.result.Diagnostics, code.At(r.in.Path, line, format, args...).WithFix("%s", fix))
}
