package main

import (
	"os"
	"strings"
	"testing"

	. "verglas.invalid/verglas/internal/check"
)

func Example() {
	main()
	// Output: [8,2] true
}

func TestTheManualHasThisProgram(t *testing.T) {
	manual, err := os.ReadFile("../../../../docs/go.md")
	if os.IsNotExist(err) {
		t.Skip("this is not a checkout")
	}
	if !strings.Contains(string(Must(manual, err)), "```go\n"+string(Must(os.ReadFile("main.go")))+"```") {
		t.Error("the quick start of docs/go.md differs from main.go")
	}
}
