package subject

import (
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/scan"
)

var (
	plainMetricWords = setOf("metric metrics prometheus")
	metricWords      = setOf("metric metrics counter counters gauge gauges histogram histograms")
	// What may stand between "metric" and its name, and the other way round.
	afterMetricWords  = setOf(": , ( called named like", newline)
	beforeMetricWords = setOf("prometheus alpha beta stable summary kubelet")
	labelWords        = setOf(`label labels dimension dimensions tag tags field fields parameter parameters option options
		flag flags key keys value values setting sysctl variable prefix suffix subsystem bucket annotation`)
	// Prometheus's conventions end a name in its unit.
	sureUnits   = setOf("total seconds microseconds milliseconds")
	likelyUnits = setOf("bytes count counter gauge duration latency latencies ratio info size errors requests sum secs usage")
)

// findMetrics reports snake_case words. Their unit or their company makes them sure.
func (r *reader) findMetrics(underMetrics bool) {
	t := r.tokens
	if !slices.ContainsFunc(t, looksLikeMetric) {
		return
	}
	onMetrics := underMetrics || t.hasAny(metricWords)
	saysMetric := underMetrics || t.hasAny(plainMetricWords)
	t.lists(looksLikeMetric, func(start, end int) {
		before := t.skip(start-1, -1, afterMetricWords)
		after := t.skip(end, 1, beforeMetricWords)
		isShort := strings.Count(t[start].text, "_") < 2
		isAssigned := t.word(end) == "=" || t.word(start-1) == "="
		isMetricLabel := isShort && metricWords[t.word(after)] && labelWords[t.word(after+1)] // "the pod_name metric label"
		label := labelWords[t.word(end)] || labelWords[t.word(before)] || isAssigned || isMetricLabel
		named := metricWords[t.word(before)] || metricWords[t.word(after)] ||
			onMetrics && (t.metricsAround(end) || t.metricsAround(start-1))
		if !saysMetric && isShort {
			named = false // "the retry_limit counter" may be any variable
		}
		listed := start == 0 && underMetrics || onMetrics && t.word(start-1) == newline
		said := t.retirements(start, end)
		for i := start; i < end; i++ {
			if looksLikeMetric(t[i]) {
				r.add(Metric, t[i].lower, i, metricEvidence(t[i].lower, label, named, listed, onMetrics)).said = said
			}
		}
	})
}

// metricsAround reports whether token i is the arrow of "old_name -> new_name".
func (t tokens) metricsAround(i int) bool {
	return t.word(i) == arrow && i > 0 && i+1 < len(t) && looksLikeMetric(t[i-1]) && looksLikeMetric(t[i+1])
}

// metricEvidence judges a name that is called a label, is named as a metric, or begins an item of a list of them,
// in a text that may be on metrics.
func metricEvidence(name string, label, named, listed, onMetrics bool) evidence {
	unit, long := name[strings.LastIndexByte(name, '_')+1:], strings.Count(name, "_") >= 2
	switch {
	case onMetrics && long && sureUnits[unit]:
		return sure
	case label:
		return contrary
	case named, long && listed, long && unit == "total", strings.HasSuffix(name, "_duration_seconds"):
		return sure
	case onMetrics && (sureUnits[unit] || long && likelyUnits[unit]):
		return sure
	case onMetrics:
		return bare
	case long:
		return likely
	}
	return contrary
}

// looksLikeMetric accepts snake_case, which may open a sentence with a capital.
func looksLikeMetric(t token) bool {
	if len(t.text) < 5 || strings.IndexByte(t.text, '_') < 0 || t.partial || !scan.IsLower(t.lower[0]) || t.text[1:] != t.lower[1:] {
		return false
	}
	return !strings.ContainsAny(t.text, "./-@")
}
