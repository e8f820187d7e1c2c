package markdown

import (
	"bytes"
	"encoding/json"
	"maps"
	"strings"
)

// A hint is a comment, <!-- annals SORT {"field": …} -->, in which Write keeps what plain text cannot say.
// Its fields replace those that the text gives.
const (
	hintStart = "<!-- annals "
	hintClose = " -->"

	hintRelease  = "release"  // under a release's heading
	hintSection  = "section"  // names the section where a heading cannot
	hintNote     = "note"     // the last line of a bullet
	hintProse    = "prose"    // opens text that holds neither notes nor sections
	hintVerbatim = "verbatim" // the same, for text that is safe only in a code fence
	hintAdvisory = "advisory" // the same, for an advisory
	hintEnd      = "end"
)

// fields is a JSON object, taken apart one level deep.
type fields map[string]json.RawMessage

// parseHint returns the sort and the JSON of a line that is a hint.
func parseHint(line string) (sort, data string) {
	inside, opens := strings.CutPrefix(line, hintStart)
	inside, closes := strings.CutSuffix(inside, hintClose)
	if !opens || !closes {
		return "", ""
	}
	sort, data, _ = strings.Cut(inside, " ")
	return sort, data
}

func formatHint(sort string, f fields) string {
	if len(f) == 0 {
		return hintStart + sort + hintClose
	}
	// The encoder escapes > and line ends, so no value can close the comment.
	return hintStart + sort + " " + strings.ReplaceAll(string(encode(f)), "\u00a0", `\u00a0`) + hintClose
}

func isHint(b *block, sort string) bool {
	found, _ := parseHint(b.text)
	return b.kind == hint && found == sort
}

// foldHints marks the hints, and moves the blocks between an opening hint and its end into it.
func foldHints(blocks []*block) []*block {
	kept := blocks[:0]
	open := -1
	for _, b := range blocks {
		sort, _ := parseHint(b.text)
		switch {
		case b.kind != rawHTML || sort == "":
		case sort != hintEnd:
			if b.kind = hint; sort == hintProse || sort == hintVerbatim || sort == hintAdvisory {
				open = len(kept)
			}
		case open >= 0:
			kept[open].children = append([]*block(nil), kept[open+1:]...)
			kept, open = kept[:open+1], -1
			continue
		}
		kept = append(kept, b)
	}
	return kept
}

// encode is json.Marshal for the model's types, which cannot fail but for a score that is no number.
func encode(value any) json.RawMessage {
	data, err := json.Marshal(value)
	if err != nil {
		return json.RawMessage("null")
	}
	return data
}

func fieldsOf(value any) fields {
	f := fields{}
	if err := json.Unmarshal(encode(value), &f); err != nil || f == nil {
		return fields{}
	}
	return f
}

// difference returns the fields that turn got into want.
func difference(got, want any) fields {
	have, f := fieldsOf(got), fieldsOf(want)
	for key, value := range have {
		if wanted, found := f[key]; !found {
			f[key] = json.RawMessage("null")
		} else if bytes.Equal(wanted, value) {
			delete(f, key)
		}
	}
	return f
}

// overlay returns value with the fields of a hint's JSON, or unchanged with a warning if that is broken.
func overlay[T any](r *reader, value T, data string, line int) T {
	if data == "" {
		return value
	}
	var changes fields
	var result T
	err := json.Unmarshal([]byte(data), &changes)
	if err == nil {
		merged := fieldsOf(value)
		maps.Copy(merged, changes)
		err = json.Unmarshal(encode(merged), &result)
	}
	if err != nil {
		r.reportBadHint(line, err.Error())
		return value
	}
	return result
}

func (r *reader) reportBadHint(line int, cause string) {
	r.report(codeBadHint, line, "Correct its JSON, or delete that; it is ignored.", "this annals comment cannot be read: %s", cause)
}
