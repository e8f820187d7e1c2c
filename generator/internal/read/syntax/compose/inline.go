// Package compose is what the parsers of other markups than Markdown share: it cuts a file into lines,
// follows includes, and writes text and blocks as Markdown that shows what the file shows.
package compose

import (
	"regexp"
	"strings"
)

// Inline gathers a line or a paragraph. Its zero value is empty.
type Inline struct {
	markdown strings.Builder
	// text and code wait for their end, since what needs an escape or a longer fence depends on all of it.
	text, code strings.Builder
	// InLabel says that the result will stand between the brackets of a link.
	InLabel bool
}

// Text adds words that must show as they are.
func (in *Inline) Text(text string) {
	if text != "" {
		in.flushCode()
		in.text.WriteString(text)
	}
}

// Code adds a code span.
func (in *Inline) Code(code string) {
	if strings.TrimSpace(code) == "" {
		in.Text(code)
		return
	}
	in.flushText("`")
	in.code.WriteString(code)
}

// Markdown adds what is Markdown already.
func (in *Inline) Markdown(markdown string) {
	if markdown != "" {
		in.flushCode()
		in.flushText(markdown)
		in.markdown.WriteString(markdown)
	}
}

// Before returns the last few words of text that were added, for a look back.
func (in *Inline) Before() string {
	const enough = 40
	text := in.text.String()
	return text[max(0, len(text)-enough):]
}

// String returns the Markdown.
func (in *Inline) String() string {
	in.flushCode()
	in.flushText("")
	return in.markdown.String()
}

func (in *Inline) flushText(next string) {
	if in.text.Len() == 0 {
		return
	}
	text := escape(in.text.String(), in.InLabel)
	if strings.HasPrefix(next, "[") && strings.HasSuffix(text, "!") {
		text = text[:len(text)-1] + `\!` // not an image
	}
	in.markdown.WriteString(text)
	in.text.Reset()
}

func (in *Inline) flushCode() {
	if in.code.Len() > 0 {
		in.markdown.WriteString(Code(in.code.String()))
		in.code.Reset()
	}
}

// Code returns a code span on one line.
func Code(code string) string {
	code = strings.ReplaceAll(code, "\n", " ")
	fence := strings.Repeat("`", longestBackticks(code)+1)
	if strings.HasPrefix(code, "`") || strings.HasSuffix(code, "`") {
		code = " " + code + " "
	}
	return fence + code + fence
}

func longestBackticks(text string) int {
	longest, run := 0, 0
	for i := range len(text) {
		if run++; text[i] != '`' {
			run = 0
		}
		longest = max(longest, run)
	}
	return longest
}

var urlEscaper = strings.NewReplacer(" ", "%20", "\n", "", "(", "%28", ")", "%29", "<", "%3C", ">", "%3E", `\`, "%5C", "`", "%60")

// Link returns a link whose label is Markdown. Without a label it shows its URL.
func Link(label, url string) string {
	if label == "" {
		label = Label(url)
	}
	return "[" + strings.ReplaceAll(label, "\n", " ") + "](" + urlEscaper.Replace(url) + ")"
}

// Image returns a picture that is described by plain words.
func Image(description, url string) string {
	return "![" + Label(description) + "](" + urlEscaper.Replace(url) + ")"
}

var handle = regexp.MustCompile(`^@[\w-]+$`)

// Emphasis puts "*" or "**" around Markdown. A lone @handle stays bare, so that it still credits its author.
func Emphasis(mark, markdown string) string {
	if strings.TrimSpace(markdown) != markdown || markdown == "" || handle.MatchString(markdown) {
		return markdown
	}
	return mark + markdown + mark
}

// Ends finds where inline markup ends. It searches for each mark in vain only once, which keeps a paragraph linear.
type Ends struct {
	Text    string
	missing map[string]bool
}

// Find returns the first place from start on that has the mark and that fits accepts, or -1.
// Calls for one mark must go forward, and agree on what fits. A nil fits accepts any place.
func (e *Ends) Find(mark string, start int, fits func(at int) bool) int {
	for at := start; !e.missing[mark] && at <= len(e.Text); at++ {
		next := strings.Index(e.Text[at:], mark)
		if next < 0 {
			break
		}
		if at += next; fits == nil || fits(at) {
			return at
		}
	}
	if e.missing == nil {
		e.missing = map[string]bool{}
	}
	e.missing[mark] = true
	return -1
}
