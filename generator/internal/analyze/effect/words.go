package effect

import (
	"strings"

	"github.com/annals/annals/generator/internal/base/scan"
)

type set = map[string]bool

// nounsOf adds the plurals.
func nounsOf(words string) set {
	s := scan.Set(words)
	for word := range strings.FieldsSeq(words) {
		s[word+"s"], s[word+"es"], s[strings.TrimSuffix(word, "y")+"ies"] = true, true, true
	}
	return s
}

var (
	removalVerbs = scan.Set(`remove removes removed removing removal removals drop drops dropped dropping
		delete deletes deleted retire retires retired discontinue discontinues discontinued defunct`)
	// everydayVerbs more often tell what a program does to its data: "drop the packet", "delete the pod".
	everydayVerbs    = scan.Set("drop drops dropped dropping delete deletes deleted")
	participles      = scan.Set("removed dropped deleted retired discontinued defunct")
	deprecationWords = scan.Set("deprecate deprecates deprecated deprecating deprecation soft-deprecated obsolete obsoleted")

	// offered are the things that users rely on.
	offered = nounsOf(flagName + ` support flag option argument arg parameter param switch setting config configuration property
		api apiversion endpoint metric field gate featuregate feature-gate feature functionality ability command subcommand
		sub-command plugin provider driver integration addon add-on mode function func method class interface type struct constant
		const variable var alias package module helper export attribute annotation keyword syntax format schema backend
		binary script tool component receiver exporter processor extension middleware crd compatibility stanza phase
		label following global deprecated obsolete legacy`)
	// internal are the things whose removal asks nothing of users.
	internal = nounsOf(`bug log logging spam noise warning error message check validation race leak panic deadlock crash
		duplicate duplicated duplication redundant unnecessary unneeded needless useless extra extraneous superfluous spurious
		erroneous incorrect wrong invalid misleading confusing stale dead trailing leading whitespace newline typo comment
		test e2e doc documentation example reference mention todo dependency dependence import lock allocation copy overhead
		limit limitation restriction requirement need usage use call workaround hack code logic delay sleep retry finalizer
		vulnerability cve deprecation notice perf debug assumption reliance shim mutex publication`)
	// chores label work that users do not see: "perf: remove a copy".
	chores = scan.Set("perf e2e test tests testing ci doc docs refactor lint style")
	// filler says that what follows is dead weight, whatever it is.
	filler = scan.Set(`duplicate duplicated redundant unnecessary unneeded needless useless extraneous superfluous spurious
		erroneous empty`)

	// phraseEnds end the words that name a thing.
	phraseEnds = scan.Set(`from in on at to with when if while after before during for as that which since because so by but
		about into under without where is are was were has have it they ( , :`)
	auxiliaries = scan.Set("is are was were has have been being got gets now also")
	adverbs     = scan.Set(`now also finally completely entirely fully formally officially permanently softly soft hereby both all
		therefore thus considered marked as`)
	// conditions make what follows a circumstance, not news: "when a pod is removed".
	conditions = scan.Set(`when whenever if unless until after before once while where whether whose because since as that which
		cause caused causing`)
	futures = scan.Set("will shall scheduled planned slated targeted going")
	doubts  = scan.Set("not never cannot can could may might should must would longer won't")
	// openers may stand before a verb that tells what the release does.
	openers = scan.Set(`: , and we we've have has this pr change release it now also finally completely formally officially fully
		are were`)

	// "X is no longer supported"
	offeredStates = scan.Set(`supported available served accepted recognized recognised exported published shipped provided built
		exposed emitted reported maintained valid specified used included released global`)
	// "X no longer supports Y"
	offeringVerbs = scan.Set("support supports accept accepts serve serves exist exists provide provides ship ships publish publishes")
	// "X no longer uses the deprecated label"
	relyingVerbs = scan.Set("use uses have has set sets")
	// These hold whatever the thing is.
	plainEndings = scan.Set("supported served support supports")
	// These hold for anything that is written as code.
	strongEndings = scan.Set("accept accepts accepted available exist exists exported global")
)
