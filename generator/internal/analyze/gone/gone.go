// Package gone compares a project's code at two commits, to find the names that it has lost.
// It keeps to string literals and public definitions, since other words of the code mean nothing to users.
package gone

import (
	"context"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/parallel"
	"github.com/annals/annals/generator/internal/base/repo"
	"github.com/annals/annals/generator/internal/base/symbol"
)

// Name is a symbol that has left the source.
type Name struct {
	symbol.Symbol
	// WasIn is the first file that had it.
	WasIn string
	// Unsure is set if its definition is gone while the code still has the word, so that it may be offered in another way.
	Unsure bool
}

// Comparison is what has become of the names of the first commit.
type Comparison struct {
	Names []Name
	// Kept holds those of the words asked about that the second commit defines as often as the first.
	Kept map[string]bool
}

// Between compares the code of a product at two commits. It returns nil if the first has no code that annals reads.
func Between(ctx context.Context, code repo.Code, from, to string, asked map[string]bool) (*Comparison, error) {
	listings, err := code.Checkout.Listings(ctx, "", []string{from, to})
	if err != nil {
		return nil, err
	}
	before, after := listings[0], listings[1]
	// A name that has moved to another package of a monorepo may be exported again, so the new side is read whole.
	maps.DeleteFunc(after, func(file, _ string) bool { return languageOf(file) == nil })
	maps.DeleteFunc(before, func(file, _ string) bool {
		isOthersValues := path.Base(file) == "values.yaml" && file != path.Join(code.Folder, "values.yaml")
		return languageOf(file) == nil || isOthersValues || code.Folder != "" && !strings.HasPrefix(file, code.Folder+"/")
	})
	if len(before) == 0 {
		return nil, nil
	}

	c := comparer{words: map[string]bool{}, defined: map[definition]bool{}, growth: map[string]int{}, kept: map[string]bool{}}
	isSame := func(file string) bool { return before[file] == after[file] }
	err = eachFile(ctx, code.Checkout, after, func(file, code string) contents {
		found := contents{words: wordsOf(file, code)}
		if !isSame(file) || slices.ContainsFunc(found.words, func(word string) bool { return asked[word] }) {
			found.definitions = languageOf(file).definitionsIn(file, code)
		}
		return found
	}, func(file string, found contents) { c.addNew(found, isSame(file), asked) })
	if err != nil {
		return nil, err
	}
	maps.DeleteFunc(before, func(file, _ string) bool { return isSame(file) })
	err = eachFile(ctx, code.Checkout, before, func(file, code string) contents {
		return contents{literals: languageOf(file).literalsIn(code), definitions: languageOf(file).definitionsIn(file, code)}
	}, c.addOld)
	return c.result(), err
}

// contents is what is read of one file.
type contents struct {
	words       []string
	literals    []symbol.Symbol
	definitions []definition
}

// eachFile reads the code of the files side by side, without its comments, and adds the results in the order of the paths.
func eachFile(ctx context.Context, checkout *repo.Checkout, files repo.Listing, read func(file, code string) contents, add func(string, contents)) error {
	const heldAtOnce = 1000
	for batch := range slices.Chunk(slices.Sorted(maps.Keys(files)), heldAtOnce) {
		hashes, found := make([]string, len(batch)), make([]contents, len(batch))
		for i, file := range batch {
			hashes[i] = files[file]
		}
		blobs, err := checkout.Blobs(ctx, hashes)
		if err != nil {
			return err
		}
		parallel.Each(len(batch), parallel.Cores(), func(i int) {
			found[i] = read(batch[i], languageOf(batch[i]).withoutComments(string(blobs[hashes[i]])))
		})
		for i, file := range batch {
			add(file, found[i])
		}
	}
	return nil
}

// wordsOf returns each dotted name of some code, and each of its parts with and without the dashes in it.
func wordsOf(file, code string) []string {
	words := map[string]bool{}
	for run := range strings.FieldsFuncSeq(code, func(r rune) bool { return r > 127 || r != '.' && !symbol.InWord(byte(r)) }) {
		if run = strings.Trim(run, ".-"); words[run] {
			continue
		}
		words[run] = true
		for word := range strings.SplitSeq(run, ".") {
			words[word] = true
			for part := range strings.SplitSeq(word, "-") {
				words[part] = true
			}
			if path.Ext(file) == ".rs" {
				words[strings.ReplaceAll(word, "_", "-")] = true // Rust's libraries derive --max-size from the field max_size
			}
		}
	}
	return slices.Collect(maps.Keys(words))
}
