// Logs writes the sample logs of an imaginary shop into the current folder. In
// today.log, three of the orders go wrong.
package main

import (
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"time"
)

//go:generate go run .

// order returns the messages of one order. Payment and packing go on at the same time.
func order(rng *rand.Rand) []string {
	payment := append(slices.Repeat([]string{"WARN payment timed out after # ms"}, int(0.5*rng.ExpFloat64())), "INFO payment accepted")
	packing := []string{"INFO stock reserved in aisle #", "INFO parcel packed"}
	messages := []string{"INFO order received with # items"}
	if rng.IntN(8) == 0 {
		return append(messages, "INFO payment declined", "INFO order cancelled")
	}
	return append(append(messages, interleave(rng, payment, packing)...), "INFO parcel shipped")
}

func interleave(rng *rand.Rand, threads ...[]string) (merged []string) {
	for len(threads) > 0 {
		// Only the oldest few run at a time.
		i := rng.IntN(min(len(threads), 4))
		if merged, threads[i] = append(merged, threads[i][0]), threads[i][1:]; len(threads[i]) == 0 {
			threads = slices.Delete(threads, i, i+1)
		}
	}
	return merged
}

func write(path string, day, orders int, faulty map[int][]string) error {
	rng := rand.New(rand.NewPCG(uint64(day), 1))
	var threads [][]string
	for i := range orders {
		messages := order(rng)
		if faulty[i] != nil {
			messages = faulty[i]
		}
		for j, m := range messages {
			level, text, _ := strings.Cut(strings.ReplaceAll(m, "#", fmt.Sprint(2+rng.IntN(40))), " ")
			messages[j] = fmt.Sprintf("%s [order_%d] %s", level, 1000*day+i, text)
		}
		threads = append(threads, messages)
	}
	var text []byte
	now := time.Date(2025, 3, day, 8, 0, 0, 0, time.UTC)
	for _, line := range interleave(rng, threads...) {
		now = now.Add(time.Duration(rng.IntN(20)) * time.Second)
		text = fmt.Appendln(text, now.Format(time.DateTime), line)
	}
	return os.WriteFile(path, text, 0o666)
}

func main() {
	const received, paid, reserved, packed, shipped = "INFO order received with # items", "INFO payment accepted", "INFO stock reserved in aisle #", "INFO parcel packed", "INFO parcel shipped"
	err := write("normal.log", 3, 200, nil)
	if err == nil {
		err = write("today.log", 4, 30, map[int][]string{
			7:  {received, reserved, paid, paid, packed, shipped},
			15: {received, reserved, packed, shipped, paid},
			22: {received, paid, "ERROR stock service unreachable"},
		})
	}
	if err != nil {
		log.Fatal(err)
	}
}
