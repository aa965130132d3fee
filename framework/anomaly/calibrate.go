package anomaly

import (
	"math"
	"slices"
	"sort"
)

// Below these scores nothing is strange, even if no training trace scored as high.
var floors = Scores{orderView: 3, countsView: 0.05, precedenceView: 2}

// isolated is the [Profile.Isolation] above which a training trace is pointed out.
const isolated = 1.5

// descending returns each view's scores from the highest down.
func descending(ratings []rating) (sorted [len(Scores{})][]float64) {
	for view := range sorted {
		for _, r := range ratings {
			sorted[view] = append(sorted[view], r.Scores[view])
		}
		slices.Sort(sorted[view])
		slices.Reverse(sorted[view])
	}
	return sorted
}

func (s Scores) exceeds(limits Scores) bool {
	return s[orderView] > limits[orderView] || s[countsView] > limits[countsView] || s[precedenceView] > limits[precedenceView]
}

// separate finds the training traces whose counts or precedence are far beyond the rest.
func separate(ratings []rating) (normal, strange []int) {
	// Rare interleavings are too surprising to the ensemble for its view to have a fence.
	fences := Scores{orderView: math.Inf(1), countsView: 0.7, precedenceView: math.Log(max(float64(len(ratings))/10, 100))}
	for view, scores := range descending(ratings) {
		fences[view] = max(fences[view], 3*scores[len(scores)/20])
	}
	for i, r := range ratings {
		if r.exceeds(fences) {
			strange = append(strange, i)
		} else {
			normal = append(normal, i)
		}
	}
	return normal, strange
}

// areFaults reports whether there are more strange traces than the tail that all real data has.
func areFaults(strange, all int) bool { return strange >= max(all*3/2000, 8) }

// calibrate lowers the thresholds, rank by rank, while the held-out traces above any of them are few enough.
func (d *Detector) calibrate(ratings []rating) {
	n, ignored := float64(len(ratings)), 0
	// With too few traces for the rate, one oddity would set a threshold and hide all faults milder than itself.
	if normal, strange := separate(ratings); d.Asked*n < 1.5 {
		all := ratings
		ratings, ignored = make([]rating, len(normal)), len(strange)
		for i, index := range normal {
			ratings[i] = all[index]
		}
	}
	sorted := descending(ratings)
	at := func(rank int) (thresholds Scores, above int) {
		// Counts get the largest share, since they are where most faults show.
		for view, share := range [...]int{orderView: 3, countsView: 1, precedenceView: 3} {
			thresholds[view] = max(sorted[view][rank/share], floors[view])
		}
		for _, r := range ratings {
			if r.exceeds(thresholds) {
				above++
			}
		}
		return thresholds, above
	}
	// A threshold at the highest of n scores is itself passed once in n + 1.
	views := 0
	for view, scores := range sorted {
		if scores[0] > floors[view] {
			views++
		}
	}
	spent := max(views, 1) + ignored
	allowed := int(d.Asked*(n+1)) - spent
	d.Thresholds, _ = at(sort.Search(len(ratings)-1, func(rank int) bool { _, above := at(rank + 1); return above > allowed }))
	// A detector of all the traces is a little more surprised by the unseen than those of the folds.
	const margin = 1.03
	for view := range d.Thresholds {
		d.Thresholds[view] = short(d.Thresholds[view] * margin)
	}
	d.Supported = max(d.Asked, float64(spent)/(n+1))
}
