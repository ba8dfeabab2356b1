package sheet

import (
	"regexp"
	"strconv"
	"strings"
)

var (
	addressPattern = regexp.MustCompile(`^([A-Z]{1,3})([1-9][0-9]{0,6})$`)
	asLetters      = strings.NewReplacer("l", "I", "1", "I", "|", "I", "0", "O")
	asDigits       = strings.NewReplacer("l", "1", "I", "1", "|", "1", "O", "0", "o", "0")
)

// Address returns a cell's name, such as "B7".
func Address(column, row int) string {
	name := strconv.Itoa(row)
	for ; column > 0; column = (column - 1) / 26 {
		name = string(rune('A'+(column-1)%26)) + name
	}
	return name
}

// ParseAddress is the reverse of Address.
func ParseAddress(address string) (column, row int, ok bool) {
	parts := addressPattern.FindStringSubmatch(address)
	if parts == nil {
		return 0, 0, false
	}
	return columnNumber(parts[1]), rowNumber(parts[2]), true
}

// columnNumber returns 0 unless a header reads as a column's letters. Alone, a letter may be read in either case.
func columnNumber(reading string) (n int) {
	if reading = asLetters.Replace(reading); len(reading) == 1 {
		reading = strings.ToUpper(reading)
	}
	for _, letter := range reading {
		if letter < 'A' || letter > 'Z' || len(reading) > 3 {
			return 0
		}
		n = 26*n + int(letter-'A') + 1
	}
	return n
}

// rowNumber returns 0 unless a header reads as a row's number.
func rowNumber(reading string) int {
	reading = asDigits.Replace(reading)
	if !addressPattern.MatchString("A"+reading) || reading[0] > '9' {
		return 0
	}
	n, _ := strconv.Atoi(reading) // the pattern has matched
	return n
}
