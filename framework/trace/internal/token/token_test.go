package token_test

import (
	"strings"
	"testing"

	"github.com/flexgo/flexgo/framework/trace/internal/token"
	"github.com/flexgo/flexgo/internal/check"
)

// describe returns the tokens of a text with spaces between them, and a value as its kind in brackets.
func describe(text string) string {
	kinds := []string{"", "", "(number)", "(code)", "(name)", "(path)", "(measure)", "(time)", "(masked)"}
	var described []string
	for _, t := range token.Split(nil, text) {
		if t.Kind.IsValue() {
			described = append(described, kinds[t.Kind])
		} else {
			described = append(described, t.Text)
		}
	}
	return strings.Join(described, " ")
}

func TestSplit(t *testing.T) {
	for text, want := range map[string]string{
		"status=200,code:-1|ok":                            "status = (number) , code : (number) | ok",
		"can't read user.created: I/O":                     "can't read user.created : I/O",
		"took 12ms, 1.5 s or 1h30m5s at 99%":               "took (measure) , (measure) or (measure) at (measure)",
		"1,234,567 rows in 1,2,3":                          "(measure) rows in (number) , (number) , (number)",
		"ORA-00942 0x1F 2/3 job_17 deadbeef":               "(code) (code) (code) (name) (name)",
		"pread64(3) ipv4=on":                               "pread64 ( (number) ) ipv4 = on",
		"ann@example.com 10.0.0.1:80 db.example.org:5432":  "(masked) (masked) (masked)",
		"fe80::1 [::1]:80 aa:bb:cc:dd:ee:ff std::map":      "(masked) (masked) (masked) std : : map",
		"/a/b.txt: https://x.org/?q=1 ./c, done":           "(path) : (path) (path) , done",
		`C:\Program Files (x86)\a.exe failed`:              "(path) failed",
		"GET /a HTTP/1.1":                                  "GET (path) (measure)",
		"at Fri, 1 Jul 2005 10:00:01 UTC now":              "at (time) now",
		"Jul  1 10:00:01 2005 May I":                       "(time) May I",
		"2024-03-01 10:00:01,250 +0100 2931 up":            "(time) (number) up",
		"支付成功,耗时5ms":                                       "支 付 成 功 , 耗 时 (measure)",
		"пользовательbob вошёл ✓ café":                     "пользователь bob вошёл ✓ café",
		"by Mozilla/5.0 (X11; Linux) Firefox/120.0 in 1 s": "by (masked) in (measure)",
	} {
		check.Equal(t, describe(text), want)
	}
}

func TestForms(t *testing.T) {
	for text, want := range map[string]string{
		"blk_-17":                              "blk_<*>",
		"backup-3-failed":                      "backup-<*>-failed",
		"3ea4052c-abcd-4b64-9e2d-04d64c4d94ab": "<*>",
		"/api/v1/users/17?page=2":              "/api/v1/users/<*>",
		"https://ann:pw@x.org/u/ann@x.org/a":   "<*>/u/<*>/a",
		"ann@example.com":                      "<*>",
	} {
		check.Equal(t, string(token.AppendForm(nil, token.Split(nil, text)[0])), want)
	}
}

func TestALongTextEndsInOneValue(t *testing.T) {
	tokens := token.Split(nil, strings.Repeat("word ", 3*token.MaxTokens))
	check.Equal(t, len(tokens), token.MaxTokens+1)
	check.Equal(t, tokens[token.MaxTokens].Kind, token.Masked)
}

func FuzzTokensAreInOrderAndIgnoreWhichDigits(f *testing.F) {
	f.Add("Jul 1 2005 0x1F 1,000 a/b:1 ::1 [::1]:2 C:\\a B\\c <*> é支 20171223-22:15:29:606")
	f.Fuzz(func(t *testing.T, text string) {
		end := int32(0)
		for _, own := range token.Split(nil, text) {
			if own.Text != token.Wildcard {
				isInPlace := own.Start >= end && strings.HasPrefix(text[own.Start:], own.Text)
				check.That(t, isInPlace, "%+v is misplaced", own)
				end = own.Start + int32(len(own.Text))
			}
		}
		sevens := strings.NewReplacer("0", "7", "1", "7", "2", "7", "9", "7")
		check.Equal(t, describe(sevens.Replace(text)), sevens.Replace(describe(text)))
	})
}
