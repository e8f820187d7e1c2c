package subject

import (
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/internal/base/token"
)

var (
	plainMetricWords = token.SetOf("metric metrics prometheus")
	metricWords      = token.SetOf("metric metrics counter counters gauge gauges histogram histograms")
	// What may stand between "metric" and its name, and the other way round.
	afterMetricWords  = token.SetOf(": , ( called named like", token.Newline)
	beforeMetricWords = token.SetOf("prometheus alpha beta stable summary kubelet")
	labelWords        = token.SetOf(`label labels dimension dimensions tag tags field fields parameter parameters option options
		flag flags key keys value values setting sysctl variable prefix suffix subsystem bucket annotation`)
	// Prometheus's conventions end a name in its unit.
	sureUnits   = token.SetOf("total seconds microseconds milliseconds")
	likelyUnits = token.SetOf("bytes count counter gauge duration latency latencies ratio info size errors requests sum secs usage")
)

// findMetrics finds snake_case words. A unit at their end, or a word such as "metric" beside them, makes them sure.
func (r *reader) findMetrics(underMetrics bool) {
	t := r.tokens
	if !slices.ContainsFunc(t, looksLikeMetric) {
		return
	}
	onMetrics := underMetrics || t.HasAny(metricWords)
	saysMetric := underMetrics || t.HasAny(plainMetricWords)
	eachList(t, looksLikeMetric, func(start, end int) {
		before := t.Skip(start-1, -1, afterMetricWords)
		after := t.Skip(end, 1, beforeMetricWords)
		isShort := strings.Count(t[start].Text, "_") < 2
		isAssigned := t.Word(end) == "=" || t.Word(start-1) == "="
		isMetricLabel := isShort && metricWords[t.Word(after)] && labelWords[t.Word(after+1)] // "the pod_name metric label"
		label := labelWords[t.Word(end)] || labelWords[t.Word(before)] || isAssigned || isMetricLabel
		named := metricWords[t.Word(before)] || metricWords[t.Word(after)] ||
			onMetrics && (metricsAround(t, end) || metricsAround(t, start-1))
		if !saysMetric && isShort {
			named = false // "the retry_limit counter" may be any variable
		}
		listed := start == 0 && underMetrics || onMetrics && t.Word(start-1) == token.Newline
		for i := start; i < end; i++ {
			if looksLikeMetric(t[i]) {
				r.add(Metric, t[i].Lower, i, metricEvidence(t[i].Lower, label, named, listed, onMetrics)).said = r.said(i)
			}
		}
	})
}

// metricsAround reports whether token i is the arrow of "old_name -> new_name".
func metricsAround(t token.List, i int) bool {
	return t.Word(i) == token.Arrow && i > 0 && i+1 < len(t) && looksLikeMetric(t[i-1]) && looksLikeMetric(t[i+1])
}

// metricEvidence rates a name. The note may call it a label, name it as a metric, list it at the start of an item, or
// merely be about metrics.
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
func looksLikeMetric(t token.Token) bool {
	if len(t.Text) < 5 || strings.IndexByte(t.Text, '_') < 0 || t.Partial || !scan.IsLower(t.Lower[0]) || t.Text[1:] != t.Lower[1:] {
		return false
	}
	return !strings.ContainsAny(t.Text, "./-@")
}
