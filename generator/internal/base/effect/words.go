package effect

import (
	"maps"
	"strings"

	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/internal/base/token"
)

type set = token.Set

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
	// everydayVerbs more often say what a program does to its data: "drop the packet", "delete the pod".
	everydayVerbs    = scan.Set("drop drops dropped dropping delete deletes deleted")
	participles      = scan.Set("removed dropped deleted retired discontinued defunct")
	deprecationWords = scan.Set("deprecate deprecates deprecated deprecating deprecation soft-deprecated obsolete obsoleted " + warningClass)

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
		vulnerability cve deprecation ` + warningClass + ` notice perf debug assumption reliance shim mutex publication`)
	// chores label work that users do not see: "perf: remove a copy".
	chores = scan.Set("perf e2e test tests testing ci doc docs refactor lint style")
	// needless words say that users lose nothing, whatever follows them.
	needless = scan.Set(`duplicate duplicated redundant unnecessary unneeded needless useless extraneous superfluous spurious
		erroneous empty`)

	// phraseEnds end the words that name a thing.
	phraseEnds = scan.Set(`from in on at to with when if while after before during for as that which since because so by but
		about into under without where is are was were has have it they ( , :`)
	auxiliaries = scan.Set("is are was were has have been being got gets now also")
	adverbs     = scan.Set(`now also finally completely entirely fully formally officially permanently softly soft hereby both all
		therefore thus considered marked as`)
	// conditions make what follows a condition, not news: "when a pod is removed".
	conditions = scan.Set(`when whenever if unless until after before once while where whether whose because since as that which
		cause caused causing`)
	futures = scan.Set("will shall scheduled planned slated targeted going")
	doubts  = scan.Set("not never cannot can could may might should must would longer won't")
	// openers may stand before a verb that says what the release does.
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

// The verbs besides those of removal and deprecation.
var (
	goneWords    = scan.Set("gone withdrawn rid anymore")
	renameVerbs  = scan.Set("rename renames renamed replace replaces replaced superseded")
	restoreVerbs = scan.Set("restore restores restored re-add re-added readded reintroduce reintroduced re-introduce reinstate reinstated")
	// cues are all words at which a statement may be found.
	cues = union(removalVerbs, deprecationWords, goneWords, renameVerbs, restoreVerbs, scan.Set("longer "+token.Arrow))

	// commandWords are also the names of commands: "widget delete --all".
	commandWords = scan.Set("remove removing delete drop")
	// partialEndings say that one use of a thing ends, while the thing may stay.
	partialEndings = scan.Set("used included built global maintained valid")
	fixVerbs       = scan.Set("fix fixed fixes")
	addingVerbs    = scan.Set(`add adds added announce announcing emit emits print prints show shows issue issues raise raises
		start begin`)
)

func union(sets ...set) set {
	all := set{}
	for _, s := range sets {
		maps.Copy(all, s)
	}
	return all
}

// The words that say what type of thing is meant.
var (
	names     = scan.Set(codeName)
	flagNames = scan.Set(flagName)
	outdated  = scan.Set("deprecated obsolete")
	// "Remove the use of the deprecated API" changes nothing for users.
	usages = nounsOf("use usage call reference mention warning notice message test doc documentation dependency " + warningClass)
	// Users may set these even though the program does not use them.
	settings = nounsOf(flagName + " flag option parameter argument setting field gate annotation rule")
	// parts are the parts and aspects of a thing that stays: "the --mode default".
	parts = nounsOf(`value default label bucket usage use check validation warning field shorthand restriction requirement
		dependency reference test documentation prefix suffix`)
	// members are the parts that have names of their own.
	members      = nounsOf("field label value")
	warningWords = nounsOf("warning notice message")
	supportWords = scan.Set("support deprecated")
	// fillers stand around a name, and say nothing but what type of thing it is.
	fillers = union(nounsOf(`flag option argument arg parameter switch metric counter gauge histogram feature gate feature-gate
		featuregate api version method function`),
		scan.Set("the a an this these it its their corresponding associated cli command-line prometheus alpha beta ga deprecated"))
	// "Remove the token from the logs"
	nonPublicPlaces = scan.Set("logs errors messages dependencies tests docs documentation")
	// "Delete any old files before you upgrade"
	adviceObjects = scan.Set("any your")
)

// The words that give a sentence its structure.
var (
	formsOfBe       = scan.Set("is are was were been being got")
	pastAuxiliaries = scan.Set("was were been")
	// predicates are the verbs that end the subject of a sentence.
	predicates = union(formsOfBe, scan.Set(`has have will can may should must add adds added graduate graduates graduated promoted
		moves moved becomes became`))
	// prepositions end the words that a verb applies to directly.
	prepositions = token.SetOf(`from in on at to with when if by via instead use using uses favor favour as of for under without into
		set sets setting pass passing unless while where because since than replaced replaces that which but so except please see
		after before until once over`, token.Arrow)
	joiners      = scan.Set("and or , &")
	relatives    = scan.Set("that which")
	clauseStarts = scan.Set(": we and ,")
	announcers   = scan.Set("following")
	// behaviours say that a program removes something as it runs: "is dropped when it is empty".
	behaviours = scan.Set("when whenever if unless during")
	// "If the file is there, remove it"
	adviceOrCondition = scan.Set("if when please should must will")
	migrationWords    = scan.Set("instead deprecated replaced migrate migrated")

	releaseWords = scan.Set(versionName + " future release releases version versions soon eventually later next")
	dateWords    = scan.Set("in since as from with starting")
	beforeSeries = scan.Set("in since as of from with starting the kubernetes k8s release version")
)

// The nouns that say how a name beside them is used.
var (
	argumentNouns = nounsOf("argument arg parameter param kwarg keyword")
	memberNouns   = nounsOf("method attribute property field member")
	// choiceNouns are settings whose values have names: "the `relay` mode" is mode=relay.
	choiceNouns = nounsOf("mode provider backend driver format")
	codeNouns   = union(argumentNouns, memberNouns, settings, nounsOf("class type struct function func constant interface api kind trait"))
	// ownerLinks lead from a part to what it is a part of.
	ownerLinks = scan.Set("of from in on for to")
)
