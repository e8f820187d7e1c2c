package kinds

import (
	"regexp"
	"strings"

	"github.com/annals/annals/generator/notes"
)

// changeCount matches what GitLab adds to a heading, as in "Fixed (2 changes)".
var changeCount = regexp.MustCompile(`\(\d+ changes?\b.*\)$`)

var conjunctions = strings.NewReplacer("&", " and ", "/", " and ", ",", " and ")

// tags maps the words that name a kind, alone as a tag or together in a heading.
var tags = invert(map[string]string{
	notes.KindFeature: `feat,feature,features,add,added,additions,new,new feature,enhancement,enhancements,
		improvement,improvements,improved,新增,新功能,新機能,追加,优化,改善`,
	notes.KindBug: `fix,fixes,fixed,bug,bugs,bugfix,bugfixes,bug fix,bug fixes,hotfix,hotfixes,
		regression,regressions,修复,修復,修正`,
	notes.KindAPIChange:     "api change,api-change",
	notes.KindDeprecation:   "deprecation,deprecations,deprecated,deprecate,废弃,弃用,非推奨",
	notes.KindRemoval:       "removal,removals,removed,remove,移除,删除,削除",
	notes.KindSecurity:      "security,cve,vulnerabilities,安全,セキュリティ",
	notes.KindPerformance:   "perf,performance,optimization,optimizations,optimisations,性能",
	notes.KindDocumentation: "doc,docs,documentation,documented,文档,ドキュメント",
	notes.KindDependency:    "dep,deps,dependency,dependencies,dependency update,dev deps,依赖",
	notes.KindCleanup: `cleanup,cleanups,chore,chores,refactor,refactors,refactoring,refactorings,style,styles,styling,
		maintenance,housekeeping,internal,internals,polish,重构`,
	notes.KindOther: "change,changed,other,others,misc,miscellaneous,uncategorized,revert,reverts,ci,test,tests,变更,変更,其他,その他",
})

// phrases are whole headings whose words alone would mislead.
var phrases = invert(map[string]string{
	notes.KindAPIChange:   "api change,api changes,other api changes,api additions,api updates",
	notes.KindBug:         "resolved issues,issues resolved",
	notes.KindSecurity:    "security advisories,security advisory",
	notes.KindFailingTest: "failing test,failing tests",
	notes.KindCleanup:     "other cleanup or flake",
	notes.KindOther:       "other bug and cleanup or flake,build system,continuous integration",
	notes.KindFeature:     "stabilized apis",
	"design":              "design",
})

// fillers may stand in a heading beside the name of a kind.
var fillers = set(`or,new,notable,changes,updates,update,upgrades,implemented,minor,major,small,general,additional,code,
tasks,repo,warning,warnings,notice,notices,notes,experimental,breaking,important,various,bumps,issues,alpha,beta,made,trivial,updated`)

// plurals name a kind even after the name of a part, as in "Parser fixes".
var plurals = set("fixes,bugfixes,improvements,enhancements,features,optimizations,deprecations")

// unfinished words say that the changes after them were not made.
var unfinished = set("no,future,upcoming,possible,potential")

var breakingTags = set(`breaking,breaking change,breaking changes,breaking-change,break,bc break,incompatible,semver-major,
backwards incompatible,backward incompatible,backwards-incompatible,backward-incompatible,
action required,action-required,action_required,破坏性变更,破壊的変更,不兼容`)

var breakingPhrases = []string{
	" breaking ", " action required ", " actions required ", " required action", " urgent upgrade ", " upgrade notes ",
	" before upgrading ", " before you upgrade ", " incompatible ", " incompatibilities ", " incompatibility ",
	" compatibility notes ",
	" bc break", " semver major ", "破坏性", "破壞性", "不兼容", "不相容", "重大变更", "破壊的", "非互換", "互換性のない",
}

// unspaced lists, narrowest kind first, the words of languages that are written without spaces.
var unspaced = []struct{ kind, words string }{
	{notes.KindSecurity, "安全 セキュリティ 脆弱性 보안"},
	{notes.KindDeprecation, "废弃 弃用 廢棄 棄用 非推奨"},
	{notes.KindRemoval, "移除 删除 刪除 削除 廃止"},
	{notes.KindPerformance, "性能 效能 パフォーマンス 高速化"},
	{notes.KindDocumentation, "文档 文檔 ドキュメント"},
	{notes.KindDependency, "依赖 依賴 依存"},
	{notes.KindBug, "修复 修復 修正 缺陷 バグ 不具合 버그"},
	{notes.KindCleanup, "重构 重構 リファクタ"},
	{notes.KindFeature, "新增 功能 特性 添加 优化 優化 改进 改進 增强 機能 追加 改善 기능"},
	{notes.KindOther, "变更 變更 変更 其他 其它 その他"},
}

var emoji = []struct {
	Meaning
	spellings []string
}{
	{Meaning{Breaking: true}, strings.Fields("💥 :boom: ⚠ :warning: 🛑")},
	{of(notes.KindFeature), strings.Fields("✨ :sparkles: 🚀 :rocket: 🆕 :new:")},
	{of(notes.KindBug), strings.Fields("🐛 :bug: 🐞 :beetle: :lady_beetle: 🚑 :ambulance: 🩹 :adhesive_bandage:")},
	{of(notes.KindSecurity), strings.Fields("🔒 :lock: 🔐 🛡 :shield:")},
	{of(notes.KindPerformance), strings.Fields("⚡ :zap: 🐎 :racehorse:")},
	{of(notes.KindDocumentation), strings.Fields("📖 :book: 📚 :books: 📝 :memo:")},
	{of(notes.KindDependency), strings.Fields("⬆ :arrow_up: ⬇ :arrow_down:")},
	{of(notes.KindDeprecation), strings.Fields("🗑 :wastebasket:")},
	{of(notes.KindCleanup), strings.Fields("♻ :recycle: 🧹 :broom:")},
	{of(notes.KindOther), strings.Fields("🌱 :seedling:")},
}

func of(kind string) Meaning { return Meaning{Kinds: []string{kind}} }

func invert(lists map[string]string) map[string]string {
	kinds := map[string]string{}
	for kind, list := range lists {
		for word := range set(list) {
			kinds[word] = kind
		}
	}
	return kinds
}

// set takes phrases between commas. The space around each does not count.
func set(list string) map[string]bool {
	words := map[string]bool{}
	for word := range strings.SplitSeq(list, ",") {
		words[strings.TrimSpace(word)] = true
	}
	return words
}
