package timestamp

import (
	"iter"
	"maps"
	"slices"
	"strings"
	"time"
)

// A Locator finds the time in the header of each line of one raw log.
type Locator struct {
	style style
	// lastField is the last field at which the log's times begin. A time further on is part of a message.
	lastField int
	// For uptimes, restarts is the seconds before the system last started, and lastUptime the latest since.
	restarts, lastUptime int64
}

// A style is a way of writing times. Of those that a header has, the first in this list says most.
type style int

const (
	dateAndClock style = iota
	epoch
	clockOnly
	uptime // seconds since the system started, as in [  12.345678]
	styles
)

// A sighting is a time in a line.
type sighting struct {
	stamp Stamp
	style style
	field int // from 0
}

const (
	longestHeader = 200 // bytes
	// fieldMarks end one field of a header, so that a time may begin after them.
	fieldMarks = " \t[(<>\"'=|,;"
)

// boundaryAt returns the length of what ends a field at an offset of a line, or 0 if nothing does.
func boundaryAt(line string, offset int) int {
	const escape = 0x1b // begins a colour code, which ends in m
	c := line[offset]
	switch {
	case isDigit(c) || isLetter(c):
		return 0
	case c == escape:
		return 1 + strings.IndexByte(line[offset:], 'm')
	case c == ':' || c == '-':
		// These also stand within times, but not after a word, as in INFO:2024-03-01.
		if offset > 0 && isLetter(line[offset-1]) {
			return 1
		}
	case strings.IndexByte(fieldMarks, c) >= 0:
		return 1
	}
	return 0
}

// sightings yields the times that begin in the first fields of a line.
func sightings(line string, lastField int) iter.Seq[sighting] {
	return func(yield func(sighting) bool) {
		field := 0
		atStart := true
		for i := 0; i < min(len(line), longestHeader) && field <= lastField; i++ {
			if !atStart && (isDigit(line[i]) || isLetter(line[i])) {
				continue
			}
			boundary := boundaryAt(line, i)
			if boundary > 0 {
				i += boundary - 1
				atStart = true
				continue
			}
			if !atStart {
				continue
			}
			found, length := sight(line, i)
			found.field = field
			if length > 0 && !yield(found) {
				return
			}
			// No part of one time is another.
			i += max(length-1, 0)
			field++
			atStart = false
		}
	}
}

// sight reads the time that begins at an offset of a line. The length is 0 if none does.
func sight(line string, offset int) (found sighting, length int) {
	text := line[offset:]
	c := cursor{rest: text}
	if stamp, ok := c.glogStamp(); ok {
		return sighting{stamp: stamp, style: dateAndClock}, len(text) - len(c.rest)
	}
	stamp, shape := c.stamp()
	length = len(text) - len(c.rest)
	if shape == DateAndClock {
		return sighting{stamp: stamp, style: dateAndClock}, length
	}
	// With no more than its minutes a clock may be a ratio, and before another colon part of an address.
	// One that ends a line is a duration.
	isAddress := c.peek(0) == ':' && c.peek(1) > ' '
	if shape == ClockOnly && length > len("10:30") && !isAddress && (c.rest != "" || offset == 0) {
		return sighting{stamp: stamp, style: clockOnly}, length
	}

	c = cursor{rest: text}
	if _, digits := c.number(); digits == 0 {
		return sighting{}, 0
	}
	hasFraction := c.take(".")
	c.fraction()
	length = len(text) - len(c.rest)
	stamp, ok := parseNumber(text[:length])
	switch {
	case !ok || isLetter(c.peek(0)) || c.peek(0) == '.':
		return sighting{}, 0
	case stamp.IsEpoch() && length >= len("1000000000"):
		return sighting{stamp: stamp, style: epoch}, length
	case hasFraction && c.peek(0) == ']' && strings.TrimSpace(line[:offset]) == "[":
		return sighting{stamp: newStamp(number, stamp.value, stamp.detail()), style: uptime}, length
	}
	return sighting{}, 0
}

// glogStamp passes over a time as glog and Kubernetes write it: I0301 10:00:00.123456, after a letter for the level.
func (c *cursor) glogStamp() (Stamp, bool) {
	ahead := *c
	if ahead.takeOneOf("IWEF") == 0 {
		return Stamp{}, false
	}
	written, digits := ahead.number()
	day := compactDate(written)
	if digits != 4 && digits != 8 || !day.exists() || !ahead.skipSpaces() {
		return Stamp{}, false
	}
	clock, ok := ahead.clock(false)
	if ok {
		*c = ahead
	}
	return calendarStamp(day, clock), ok
}

// Find returns the time in a line's header. A nil locator finds none. Several goroutines may call it at once.
func (l *Locator) Find(line string) (Stamp, bool) {
	if l == nil {
		return Stamp{}, false
	}
	for found := range sightings(line, l.lastField) {
		if found.style == l.style {
			return found.stamp, true
		}
	}
	return Stamp{}, false
}

// SinceFirstStart makes an uptime go on rising when the system starts again. It must get each time in order.
func (l *Locator) SinceFirstStart(stamp Stamp) Stamp {
	if l.style != uptime {
		return stamp
	}
	if 2*stamp.value < l.lastUptime-1 {
		l.restarts += l.lastUptime + 1
	}
	l.lastUptime = stamp.value
	stamp.value += l.restarts
	return stamp
}

// Locate returns the locator of a log that opens with the given lines, or nil if its headers have no times.
func Locate(lines []string) *Locator {
	var byStyle [styles][]sighting // the first of each line
	for _, line := range lines {
		var seen [styles]bool
		for found := range sightings(line, longestHeader) {
			if !seen[found.style] {
				seen[found.style] = true
				byStyle[found.style] = append(byStyle[found.style], found)
			}
		}
	}
	var best *Locator
	bestLines := 0
	for style := range styles {
		locator, timed := consider(byStyle[style], len(lines))
		// A style that says less must be on clearly more lines.
		if locator != nil && 4*timed > 5*bestLines {
			best = locator
			bestLines = timed
		}
	}
	return best
}

// consider returns a locator for sightings of one style, and on how many lines it finds a time.
// It returns nil if they are not a header's. A header's time opens the line, or else has a
// steady place on a good share of the lines and runs with the file.
func consider(found []sighting, lines int) (*Locator, int) {
	const rarePlace, leastShare, fewLines = 0.1, 0.2, 2
	counts := make(map[int]int)
	for _, one := range found {
		counts[one.field]++
	}
	most := slices.Max(append(slices.Collect(maps.Values(counts)), 0))
	lastField := -1
	for field, count := range counts {
		if count == most || count > fewLines && float64(count) >= rarePlace*float64(len(found)) {
			lastField = max(lastField, field)
		}
	}
	found = slices.DeleteFunc(found, func(one sighting) bool { return one.field > lastField })
	if len(found) == 0 {
		return nil, 0
	}
	opensLines := 2*counts[0] > len(found) && found[0].style != epoch
	if !opensLines && (float64(len(found)) < leastShare*float64(lines) || !runsOneWay(found)) {
		return nil, 0
	}
	return &Locator{style: found[0].style, lastField: lastField}, len(found)
}

// runsOneWay reports whether the times mostly rise, or mostly fall.
func runsOneWay(found []sighting) bool {
	var column Column
	for _, one := range found {
		column.Add(one.stamp)
	}
	readings, err := column.Readings(Spelling{})
	if err != nil {
		return false
	}
	// Threads and buffers swap neighbours, so only steps of more than a minute count against a direction.
	var rises, falls int
	times := readings[0].Times
	for i := 1; i < len(times); i++ {
		step := time.Duration(times[i] - times[i-1])
		if readings[0].Period > 0 && step.Abs() > readings[0].Period/2 {
			continue // the clock went round
		}
		if step > time.Minute {
			rises++
		} else if step < -time.Minute {
			falls++
		}
	}
	return 5*min(rises, falls) <= len(times)
}
