package catalog

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"
	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/testkit"
)

// TestAnswers reads a history in the notation of sketch, and answers the questions of the file "ask".
func TestAnswers(t *testing.T) {
	testkit.Cases(t, "testdata/answers/*.txtar", func(t *testing.T, files afero.Fs) string {
		read := func(name string) []byte {
			data, _ := afero.ReadFile(files, name)
			return data
		}
		cfg := config.Default()
		if err := toml.Unmarshal(read("annals.toml"), cfg); err != nil {
			t.Fatal(err)
		}
		a := &answerer{t: t, Catalog: sketch(string(read("history")), cfg)}
		for _, problem := range a.Diagnostics() {
			a.say("%v", problem)
		}
		for question := range strings.Lines(string(read("ask"))) {
			a.out.WriteString("? " + question)
			a.answer(strings.Fields(question))
		}
		return a.out.String()
	})
}

type answerer struct {
	*Catalog
	t   testing.TB
	out strings.Builder
}

func (a *answerer) say(format string, args ...any) { fmt.Fprintf(&a.out, "  "+format+"\n", args...) }

func (a *answerer) release(name string) *Release {
	release, err := a.Find(name)
	if err != nil {
		a.t.Fatal(err)
	}
	return release
}

func (a *answerer) answer(question []string) {
	switch question[0] {
	case "find":
		if release, err := a.Find(question[1]); err != nil {
			a.say("%v", err)
		} else {
			a.say("%s", release.Name())
		}
	case "deployed":
		if release, assumed, err := a.FindDeployed(nil, question[1]); err != nil {
			a.say("%v", err)
		} else {
			a.say("%s; %s", release.Name(), assumed.Error())
		}
	case "starts":
		for _, product := range a.Products {
			for _, series := range slices.Backward(product.Series) {
				a.say("%s from %s (%s)", series.Name, names(a.Start(series).From), a.Start(series).Reason)
			}
		}
	case "lineage":
		a.say("%s", names(a.Lineage(a.release(question[1]))...))
	case "changes":
		a.changes()
	case "which":
		a.which(question[1])
	case "diff":
		a.diff(a.Upgrade(a.release(question[1]), a.release(question[2])))
	default:
		a.t.Fatalf("unknown question %q", question)
	}
}

func (a *answerer) changes() {
	for _, change := range a.Changes() {
		var listed []string
		for _, entry := range change.Entries {
			listed = append(listed, fmt.Sprint(entry.Release.Name(), entry.PRs))
		}
		a.say("%s: %s%s%s", change.Main.Text, strings.Join(listed, " "), when(change.Inferred, " inferred"), when(a.Unconfirmed(change.Main), " pre-release only"))
	}
}

func (a *answerer) which(name string) {
	repository, digits, _ := strings.Cut(name, "#")
	number, _ := strconv.Atoi(digits)
	for _, shipped := range a.ShippedPR(PR{repository, number}) {
		for _, first := range shipped.Firsts {
			a.say("%s #%d%s", first.Release.Name(), first.PR, when(first.Inferred, " inferred"))
		}
		a.say("all since %s", names(shipped.AllSince))
		for _, revert := range shipped.Reverts {
			a.say("reverted in %s", revert.Release.Name())
		}
	}
}

func (a *answerer) diff(u *Upgrade) {
	list := func(label string, items []Item, advisories []AdvisoryItem) {
		for _, item := range items {
			a.say("%s: %s%s%s", label, describeEntry(item.Entry), when(item.BackIn != nil, ", back in "+names(item.BackIn)), when(item.PrereleaseOnly, ", pre-release only"))
			if item.Revert.Entry != nil {
				a.say("  reverted in %s%s%s", item.Revert.Release.Name(), when(item.Revert.Partial, ", partly"), when(item.Undone, ", undone"))
			}
			for _, entry := range item.More {
				a.say("  and %s", entry.Text)
			}
		}
		for _, item := range advisories {
			a.say("%s: %s %s%s", label, item.Release.Name(), item.ID, when(item.BackIn != nil, ", back in "+names(item.BackIn))+
				when(item.FixedIn.Version != "", ", fixed in "+item.FixedIn.Version)+when(item.Outgrown, ", outgrown"))
		}
	}
	for _, group := range u.Gained {
		list(group.Key, group.Items, nil)
	}
	list("advisory", nil, u.Advisories)
	list("open", nil, u.OpenAdvisories)
	list("bypassed", u.Bypassed, nil)
	list("lost", u.Lost, u.LostAdvisories)
	list("unknown", u.Unknown, u.UnknownAdvisories)
	for _, d := range u.Dependencies {
		a.say("dependency %s: %q to %q", d.Name, d.From, d.To)
	}
	for _, series := range u.Passed {
		a.say("passes %s", series.Name)
	}
	if u.SafeTarget != nil {
		a.say("safe target %s", u.SafeTarget.Name())
	}
	if u.Backported > 0 {
		a.say("%d backported, %d by text", u.Backported, u.BackportedInferred)
	}
}
