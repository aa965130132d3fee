package template

import (
	"slices"
	"strings"

	"github.com/flexgo/flexgo/framework/trace/internal/token"
)

// mostRoutes is more paths than a service has, once the names in them are masked.
const mostRoutes = 256

// methods are those of HTTP, after which a path is that of a request.
var methods = strings.Fields("GET HEAD POST PUT PATCH DELETE OPTIONS")

// foldRoutes masks the segments of paths that keep taking new names, as in /users/alice. It returns
// the tally of what is left, and the folds that [foldRoute] needs to do the same to another path.
// The paths of requests are known to say what happened, so they may have more keywords than those of files.
func foldRoutes(routes tally, areRequests bool) (tally, map[string][]string) {
	const deepest = 16
	var folds map[string][]string
	for depth := 1; depth <= deepest; depth++ {
		segments := make(map[string]tally) // by what stands before them
		for route, s := range routes {
			if before, segment, ok := segmentAt(route, depth); ok {
				if segments[before] == nil {
					segments[before] = make(tally)
				}
				segments[before].at(segment).add(s)
			}
		}
		if len(segments) == 0 {
			break
		}
		folds = addFolds(folds, segments, areRequests)
		routes = routes.mapped(func(route string) string { return foldRoute(route, folds) })
	}
	return routes, folds
}

// addFolds adds the beginnings of paths whose next segment is open. The few segments that are common stay.
func addFolds(folds map[string][]string, segments map[string]tally, areRequests bool) map[string][]string {
	const commonShare, commonTraces = 0.02, 8
	for before, next := range segments {
		var all support
		for _, s := range next {
			all.add(s)
		}
		names := next.vocabulary()
		isOpen := names.isOpen()
		if areRequests {
			isOpen = names.isGrowing() || 2*names.size > mostRoutes
		}
		if all.isRare() || !isOpen {
			continue
		}
		kept := []string{}
		for _, segment := range next.commonestFirst() {
			s := next[segment]
			standsOut := s.traces >= commonTraces && s.traces*names.size >= 3*all.traces
			if !s.isRare() && standsOut && float64(s.traces) >= commonShare*float64(all.traces) {
				kept = append(kept, segment)
			}
		}
		if folds == nil {
			folds = make(map[string][]string)
		}
		folds[before] = kept
	}
	return folds
}

// segmentAt returns what stands up to a path's nth slash, and the segment after it.
func segmentAt(route string, n int) (before, segment string, ok bool) {
	start := 0
	for range n {
		slash := strings.IndexByte(route[start:], '/')
		if slash < 0 {
			return "", "", false
		}
		start += slash + 1
	}
	segment, _, _ = strings.Cut(route[start:], "/")
	return route[:start], segment, true
}

// foldRoute masks the segments of a path that follow one of the folds, unless the fold keeps them.
func foldRoute(route string, folds map[string][]string) string {
	if len(folds) == 0 {
		return route
	}
	var folded strings.Builder
	for segment := range strings.SplitSeq(route+"/", "/") {
		kept, isFold := folds[folded.String()]
		if isFold && segment != "" && !slices.Contains(kept, segment) {
			segment = token.Wildcard
		}
		// Below a folder of any name, a file may be at any depth.
		if segment != token.Wildcard || !isFold || !strings.HasSuffix(folded.String(), token.Wildcard+"/") {
			folded.WriteString(segment + "/")
		}
	}
	return strings.TrimSuffix(folded.String(), "//")
}
