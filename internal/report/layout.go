package report

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// align pads every cell but the last of its row.
func align(rows [][]string) {
	for column := range len(rows[0]) - 1 {
		width := 0
		for _, row := range rows {
			width = max(width, utf8.RuneCountInString(row[column]))
		}
		for _, row := range rows {
			row[column] = fmt.Sprintf("%-*s", width+2, row[column])
		}
	}
}

// wrap breaks text between words. A width too small to read leaves it whole.
func wrap(text string, width int) []string {
	var lines []string
	for width >= 30 && len(text) > width {
		end := strings.LastIndexByte(text[:width+1], ' ')
		if end <= 0 {
			end = strings.IndexByte(text[1:], ' ') + 1
		}
		if end == 0 {
			break
		}
		lines, text = append(lines, text[:end]), text[end+1:]
	}
	return append(lines, text)
}
