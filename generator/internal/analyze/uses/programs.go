package uses

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/scan"
)

// Programs is what is known of the programs that a project's flags belong to.
type Programs struct {
	// Known are those that the notes name, and Project the names of the project, which stand for any of them.
	Known   []string `json:"known,omitempty"`
	Project []string `json:"project,omitempty"`
	// Complete is set if the project has no other programs.
	Complete bool `json:"complete,omitempty"`
}

// given returns the known programs that a flag is passed to, which are the nearest that the text around it names.
// isForeign is set if it is passed to a program of another project.
func (known Programs) given(p place, file string) (programs []string, isForeign bool) {
	if len(known.Known) == 0 {
		return nil, false
	}
	text, isCommand := p.before, false
	for r := p.row; r.parent != nil; r, text = r.parent, r.parent.text {
		container := containerOf(r.parent)
		if programs, found := known.namedIn(text + " " + container); found {
			return programs, false
		}
		if container != "" {
			// An image may be a renamed copy, so a flag that few programs have counts unless the list is complete.
			return nil, !strings.Contains(container, "{{") && (known.Complete || !strings.Contains(p.word, "-"))
		}
		isCommand = isCommand || r.key == "" && startsWithCommand(text)
	}
	if isCommand && known.Complete {
		return nil, true
	}
	programs, _ = known.namedIn(path.Base(file))
	return programs, false
}

// containerOf returns the words that say what a container runs, or "" if the row is none.
func containerOf(r *row) string {
	image := r.field("image")
	if image == nil || image.value == "" {
		return ""
	}
	words := path.Base(image.value)
	if command := r.field("command"); command != nil {
		words += " " + command.value
		if len(command.children) > 0 {
			words += " " + command.children[0].text
		}
	}
	if name := r.field("name"); name != nil {
		words += " " + name.value
	}
	return words
}

var (
	command = regexp.MustCompile(`^(?:(?:sudo|exec|RUN) +|Exec\w+=)?(?:[\w./-]*/)?([a-z][a-z\d-]*) `)
	// wrappers run a program that they do not name.
	wrappers = scan.Set("export set local declare echo printf env sudo exec docker podman minikube kind k3s k3d rke2 microk8s")
	// argument matches a flag with its value, since "--kubelet-port" and "--config=/etc/kubelet" name no program.
	argument  = regexp.MustCompile(`(?:^|\s|")-\S*`)
	wordBreak = regexp.MustCompile(`([a-z])([A-Z])`)
	separator = regexp.MustCompile(`[^a-z\d]+`)
)

func startsWithCommand(text string) bool {
	match := command.FindStringSubmatch(text)
	return match != nil && !wrappers[match[1]]
}

// namedIn finds a program also where a key abbreviates it: apiServer, KUBELET_ARGS. It returns none for the project's name.
func (known Programs) namedIn(text string) (programs []string, found bool) {
	text = argument.ReplaceAllString(text[:min(len(text), 2*nearby)], " ")
	words := separator.Split(strings.ToLower(wordBreak.ReplaceAllString(text, "$1 $2")), -1)
	programs = slices.DeleteFunc(slices.Clone(known.Known), func(program string) bool { return !spells(words, program) })
	at := slices.IndexFunc(known.Project, func(name string) bool { return spells(words, name) })
	if at >= 0 && !known.Complete {
		// In "widget-aws", aws may be only the scope of some commits. widget-agent is a program for sure.
		programs = slices.DeleteFunc(programs, func(program string) bool { return !strings.Contains(program, known.Project[at]) })
	}
	return programs, len(programs) > 0 || at >= 0
}

// spells reports whether some words in a row make up a name, with or without its "kube-".
func spells(words []string, name string) bool {
	name = strings.ToLower(name)
	whole, short := separator.ReplaceAllString(name, ""), separator.ReplaceAllString(strings.TrimPrefix(name, "kube-"), "")
	for start := range words {
		joined := ""
		for _, word := range words[start:min(len(words), start+4)] {
			if joined += word; joined == whole || joined == short && short != "proxy" {
				return true
			}
		}
	}
	return false
}
