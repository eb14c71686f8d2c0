package audit

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

// More work on first use could refuse a program that an earlier release ran.
func TestManualStatesTheBounds(t *testing.T) {
	page, err := os.ReadFile("../../../docs/games.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range []string{
		fmt.Sprintf("| positions compared | %d | %d |", firstUse.positions, thorough.positions),
		fmt.Sprintf("| steps in all | %d | %d |", firstUse.steps, thorough.steps),
		fmt.Sprintf("it is skipped | %d | %d |", firstUse.steps/positionShare, thorough.steps/positionShare),
	} {
		if !strings.Contains(strings.ReplaceAll(string(page), ",", ""), row) {
			t.Errorf("docs/games.md lacks %q; the bounds on first use may never grow", row)
		}
	}
}
