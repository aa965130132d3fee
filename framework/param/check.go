package param

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/flexgo/flexgo/internal/suggest"
)

// Check converts a value to the parameter's type without loss, and checks its
// range. Text is parsed, because flags and the environment hold nothing else.
func (s Spec) Check(value any) (any, error) {
	if s.Many {
		return s.checkList(value)
	}
	text, isScalar := scalarText(value)
	if s.Default == Auto && strings.EqualFold(text, Auto) {
		return Auto, nil
	}
	if isScalar {
		if checked, ok := s.parse(text); ok {
			return checked, nil
		}
		if len(s.Choices) > 0 {
			return nil, suggest.Unknown(s.Name, text, s.Choices)
		}
	}
	return nil, fmt.Errorf("%s must be %s, not %q", s.Name, s.Domain(), text)
}

func (s Spec) checkList(value any) (any, error) {
	itemSpec := s
	itemSpec.Many = false
	itemSpec.Default = nil // a single item cannot be Auto

	if text, isText := value.(string); isText && s.IsUnsplit {
		value = []any{text}
	}
	checked := []any{}
	for _, item := range listItems(value) {
		checkedItem, err := itemSpec.Check(item)
		if err != nil {
			return nil, fmt.Errorf("each of %w", err)
		}
		checked = append(checked, checkedItem)
	}
	return checked, nil
}

// listItems returns the items of a list, or of text such as "1,2" or "[1, 2]". Any other value is a list of one.
func listItems(value any) []any {
	switch value := value.(type) {
	case []any:
		return value
	case string:
		return splitList(value)
	default:
		return []any{value}
	}
}

func splitList(text string) []any {
	text = strings.TrimPrefix(text, "[")
	text = strings.TrimSuffix(text, "]")
	var items []any
	for item := range strings.SplitSeq(text, ",") {
		item = strings.Trim(item, ` "'`)
		if item != "" {
			items = append(items, item)
		}
	}
	return items
}

// scalarText returns a value as text, and reports whether it is a single number, switch or text.
func scalarText(value any) (text string, isScalar bool) {
	switch value := value.(type) {
	case float64:
		return floatText(value), true
	case string, bool, int, int64, uint64:
		return fmt.Sprint(value), true
	default:
		return fmt.Sprint(value), false
	}
}

// floatText writes a whole number without an exponent, so that it can pass for an int.
func floatText(number float64) string {
	const aboveEveryInt = 1e19
	if number == math.Trunc(number) && math.Abs(number) < aboveEveryInt {
		return strconv.FormatFloat(number, 'f', 0, 64)
	}
	return fmt.Sprint(number)
}

// parse reads text as the parameter's type, and reports whether the parameter can take that value.
func (s Spec) parse(text string) (value any, ok bool) {
	word := strings.ToLower(strings.TrimSpace(text))
	switch s.Type {
	case IntType:
		number, err := strconv.Atoi(word)
		return number, err == nil && s.inRange(float64(number))
	case FloatType:
		number, err := strconv.ParseFloat(word, 64)
		return number, err == nil && !math.IsInf(number, 0) && s.inRange(number)
	case BoolType:
		return parseBool(word)
	}
	if len(s.Choices) == 0 {
		return text, true
	}
	for _, choice := range s.Choices {
		if strings.EqualFold(choice, word) {
			return choice, true
		}
	}
	return nil, false
}

func (s Spec) inRange(number float64) bool { return s.Min <= number && number <= s.Max }

func parseBool(word string) (value, ok bool) {
	switch word {
	case "true", "yes", "on", "1":
		return true, true
	case "false", "no", "off", "0":
		return false, true
	default:
		return false, false
	}
}
