package lines_test

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/flexgo/flexgo/framework/trace/internal/lines"
	"github.com/flexgo/flexgo/internal/check"
)

func scanAll(text io.Reader) ([]string, error) {
	scanner := lines.NewScanner("in", text)
	var all []string
	for {
		line, err := scanner.Next()
		if err != nil {
			return all, err
		}
		all = append(all, fmt.Sprintf("%d:%s", line.Number, line.Text))
	}
}

func TestLinesKeepTheirNumbers(t *testing.T) {
	got, err := scanAll(iotest.OneByteReader(strings.NewReader(" a\r\n\n\t\nb\u00a0c\rd")))
	check.Equal(t, err, io.EOF)
	check.Equal(t, got, []string{"1:a", "4:b c", "5:d"})
}

func TestHalfALineIsNotALine(t *testing.T) {
	got, err := scanAll(io.MultiReader(strings.NewReader("a\nb"), iotest.ErrReader(errors.New("lost"))))
	check.Equal(t, got, []string{"1:a"})
	check.Fails(t, err, "in: lost")
}

func TestPeekLosesNothing(t *testing.T) {
	text := strings.Repeat("\tword\n", 50_000)
	opening, whole, err := lines.Peek("in", strings.NewReader(text))
	check.Equal(t, err, nil)
	last := lines.Line{Number: 1000, Text: []byte("word"), IsIndented: true, Raw: []byte("\tword")}
	check.Equal(t, opening[999], last)
	check.Equal(t, string(check.Must(io.ReadAll(whole))), text)
}
