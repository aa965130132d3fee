package table

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/flexgo/flexgo/framework/trace/internal/record"
)

// plainName drops letter case, spaces and punctuation.
func plainName(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// A proposal lists the plain names that suggest a role, in ranks from the most telling down.
// Within one rank the names are no evidence.
type proposal []string

// unproposed is the rank of a name that says nothing.
const unproposed = math.MaxInt

var (
	idNames = proposal{
		"caseconceptname",
		"caseid case blockid",
		"sessionid session traceid trace requestid correlationid transactionid",
		"id",
	}
	// An event id is a kind of event in some files, but a row's number in many others.
	eventNames = proposal{
		"conceptname",
		"activity activityname",
		"symb symbol eventname eventtype event action",
		"eventid",
		"eventtemplate",
	}
	messageNames = proposal{"message", "msg", "content", "log"}
	// These tell apart events that have one message. A tag is a plain name.
	severityTags   = []string{"level", "severity", "loglevel", "levelname", "severitytext", "lvl"}
	outcomeTags    = slices.Concat(severityTags, []string{"status", "statuscode"})
	outcomeNames   = proposal{strings.Join(outcomeTags, " ")}
	traceNames     = proposal{"eventsequence", "sequence", "features", "events", "symbols", "trace"}
	lifecycleNames = proposal{"lifecycletransition", "lifecycle"}
	weightNames    = proposal{"weight", "frequency freq count"}
	totalNames     = proposal{"total totals grandtotal sum"}
	counterNames   = proposal{"lineid sequence sequencenumber seq seqno step position index " +
		"eventorder eventindex sorting"}
)

// rank returns how well a name suggests the role; lower is better.
func (p proposal) rank(name string) int {
	rank := p.rankOfPlain(plainName(name))
	// A nested key is known by its last part too, as context.request_id is. That part must say more than "id".
	last := plainName(name[strings.LastIndexByte(name, '.')+1:])
	if rank == unproposed && last != "id" {
		return p.rankOfPlain(last)
	}
	return rank
}

func (p proposal) rankOfPlain(plain string) int {
	for rank, names := range p {
		for name := range strings.FieldsSeq(names) {
			if name == plain {
				return rank
			}
		}
	}
	return unproposed
}

func (p proposal) has(name string) bool { return p.rank(name) != unproposed }

// endsInID matches order_id, orderId and Order ID, but not paid.
var endsInID = regexp.MustCompile(`(?:[^\pL](?i:id)|\p{Ll}I[dD])$`)

// speaksOfEvents matches a part of a name that, among columns whose values all fit, picks out the event.
var speaksOfEvents = regexp.MustCompile(`(?i)a[ck]tivi|event|task|step`)

// idRank is idNames.rank, with a last rank for the id of anything else.
func idRank(name string) int {
	isOfRow := eventNames.has(strings.TrimSuffix(plainName(name), "id")) || counterNames.has(name)
	if !idNames.has(name) && !isOfRow && endsInID.MatchString(name) {
		return len(idNames)
	}
	return idNames.rank(name)
}

// eventRank is eventNames.rank, with the names of messages after those.
func eventRank(name string) int {
	if !eventNames.has(name) && messageNames.has(name) {
		return len(eventNames) + messageNames.rank(name)
	}
	return eventNames.rank(name)
}

// A timeName is a column's name, taken apart into the words that say "time" and those that say which.
type timeName struct {
	stem      string // such as "start"; empty for the time of the event itself
	saysTime  bool
	saysDate  bool
	saysStamp bool
}

var (
	timeWords = strings.Fields("timestamp stamp ts datetime time hour clock when at")
	// fillerWords say how a time is written, or that it is the event's.
	fillerWords = strings.Fields("event log utc local iso epoch unix real nanos nano millis micros seconds ms us ns")
)

func parseTimeName(name string) timeName {
	parsed := timeName{stem: plainName(name)}
	for {
		if word, ok := parsed.trim(timeWords); ok {
			parsed.saysTime = true
			parsed.saysStamp = parsed.saysStamp || word == "ts" || strings.HasSuffix(word, "stamp")
		} else if _, ok := parsed.trim([]string{"date"}); ok {
			parsed.saysDate = true
		} else if _, ok := parsed.trim(fillerWords); !ok {
			return parsed
		}
	}
}

// trim takes one of some words off the end of the stem or, if it is long enough to be no accident, off its start.
func (n *timeName) trim(words []string) (string, bool) {
	for _, word := range words {
		stem, found := strings.CutSuffix(n.stem, word)
		if !found && len(word) >= 4 {
			stem, found = strings.CutPrefix(n.stem, word)
		}
		if found {
			n.stem = stem
			return word, true
		}
	}
	return "", false
}

// SaysTime reports whether a column's name speaks of a time or a date.
func SaysTime(name string) bool {
	parsed := parseTimeName(name)
	return parsed.saysTime || parsed.saysDate
}

// isEventTime reports whether the name is the time of the event and nothing more, as "timestamp" is.
func (n timeName) isEventTime() bool { return n.stem == "" && (n.saysTime || n.saysDate) }

// isStart and isEnd report whether the name is that of one end of an activity.
func (n timeName) isStart() bool {
	return slices.Contains([]string{"start", "started", "begin"}, n.stem)
}
func (n timeName) isEnd() bool {
	return slices.Contains([]string{"end", "ended", "complete", "completed", "finish", "finished"}, n.stem)
}

// Familiarity says how much of a header is understood by its names alone.
type Familiarity int

// The degrees of familiarity.
const (
	Unfamiliar Familiarity = iota
	// Partly has a name that suggests some role.
	Partly
	// Enough has names for all that traces need.
	Enough
	// Wholly is Enough, with no other name.
	Wholly
)

// Recognise says how familiar a line is as the header of a table.
func Recognise(names []string, opts Options) Familiarity {
	h := header(names)
	hasID := opts.Grouping.IsSet() || h.best(idNames) != "" || h.tagged("id") != nil
	hasEvent := h.best(eventNames) != "" || h.best(messageNames) != "" || h.tagged("symb") != nil
	hasTrace := h.best(traceNames) != ""
	var named header
	for _, roles := range append([]record.Roles{opts.Given}, opts.Usual...) {
		has := func(role string) bool { return role != record.None && h.ifPresent(role) != "" }
		hasID = hasID || has(roles.ID)
		hasEvent = hasEvent || has(roles.Event)
		hasTrace = hasTrace || has(roles.Trace)
		named = append(named, roles.Columns()...)
	}
	hasRole := func(name string) bool {
		return idNames.has(name) || eventRank(name) != unproposed || traceNames.has(name) || named.find(name) >= 0 ||
			parseTimeName(name).isEventTime() || slices.Contains(h.label(), name)
	}
	switch {
	case !hasTrace && !(hasID && hasEvent) && slices.ContainsFunc(h, hasRole):
		return Partly
	case !hasTrace && !(hasID && hasEvent):
		return Unfamiliar
	case len(h.where(hasRole)) < len(h):
		return Enough
	}
	return Wholly
}
