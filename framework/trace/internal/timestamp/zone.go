package timestamp

import (
	"strings"
	"sync"
	"time"
	_ "time/tzdata" // so that a region means the same on a machine that has no zone files
)

// zoneHours has the offsets of the usual zones, since one log may hold several. Any other name is taken for UTC.
var zoneHours = map[string]time.Duration{
	"Z": 0, "UTC": 0, "GMT": 0, "WET": 0, "BST": 1, "WEST": 1, "CET": 1, "CEST": 2, "EET": 2, "EEST": 3,
	"MSK": 3, "HKT": 8, "SGT": 8, "JST": 9, "KST": 9, "AEST": 10, "AEDT": 11, "NZST": 12, "NZDT": 13,
	"EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7,
}

// zone passes over a zone's name, its offset from UTC or both, and returns the offset.
func (c *cursor) zone() time.Duration {
	var offset time.Duration
	named := *c
	named.skipSpaces()
	if hours, ok := zoneNamed(named.word()); ok {
		*c = named
		c.sawZone = true
		offset = hours * time.Hour
	}
	numeric := *c
	if written, ok := numeric.offset(); ok {
		*c = numeric
		c.sawZone = true
		return written
	}
	return offset
}

// zoneNamed looks up a word in any letter case. The names end in one of few letters, which
// spares most words the search.
func zoneNamed(word string) (hours time.Duration, isZone bool) {
	if word == "" || len(word) > len("CEST") {
		return 0, false
	}
	switch word[len(word)-1] | 0x20 {
	case 'z', 'c', 't', 'k':
		hours, isZone = zoneHours[strings.ToUpper(word)]
	}
	return hours, isZone
}

func (c *cursor) offset() (time.Duration, bool) {
	isApart := c.skipSpaces()
	sign := c.takeOneOf("+-")
	hours, digits := c.number()
	minutes, hasMinutes := c.numberAfter(':')
	if digits == 4 {
		minutes = hours % 100
		hours /= 100
		hasMinutes = true
	}
	offset := time.Duration(60*hours+minutes) * time.Minute
	if sign == '-' {
		offset = -offset
	}
	// In a log, " -5" or " -12" after a time is more likely the start of the message, but " -03" is not.
	isClear := hasMinutes || !isApart || c.rest == "" || digits == 2 && (sign == '+' || hours < 10)
	return offset, sign != 0 && digits > 0 && digits <= 4 && hours <= 14 && minutes < 60 && isClear
}

// regions holds the [*time.Location] of each name that has been looked up, since a lookup reads files.
var regions sync.Map

// region returns the location of a name, or UTC if there is none.
func region(name string) *time.Location {
	if known, ok := regions.Load(name); ok {
		return known.(*time.Location)
	}
	location, err := time.LoadLocation(name)
	if err != nil {
		location = time.UTC
	}
	regions.Store(name, location)
	return location
}

// inRegion takes a stamp for the local time of a region such as Europe/Athens. It returns
// the stamp as it is if there is no such region, or no sure date to tell summer from winter.
func inRegion(stamp Stamp, name string) Stamp {
	day := unpack(stamp.detail())
	if !strings.Contains(name, "/") || stamp.kind() != calendar || day.form != settled {
		return stamp
	}
	midnight, _ := day.midnight("")
	local := time.Unix(0, midnight+stamp.value).UTC()
	moment := time.Date(local.Year(), local.Month(), local.Day(),
		local.Hour(), local.Minute(), local.Second(), local.Nanosecond(), region(name))
	stamp.value = moment.UnixNano() - midnight
	return stamp
}

// IsZone reports whether a word is the short name of one of the usual zones, in capitals.
func IsZone(word string) bool {
	_, isZone := zoneHours[word]
	return isZone
}
