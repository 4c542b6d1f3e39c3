package main

import (
	"encoding/json"
	"io"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"time"
	"unsafe"
)

type job struct {
	work           string
	size           uint64
	inputs, output string
}

func newJob(name, inputs, outputs string) job {
	work, digits, _ := strings.Cut(name, "-")
	logSize, err := strconv.ParseUint(digits, 10, 5)
	check(err)
	return job{work, 1 << logSize, inputs, filepath.Join(outputs, name)}
}

// read returns the first j.size values of an input file.
func read[T any](j job, name string) []T {
	file, err := os.Open(filepath.Join(j.inputs, name))
	check(err)
	defer file.Close()
	values := make([]T, j.size)
	if _, err := io.ReadFull(file, bytesOf(values)); err != nil {
		log.Fatalf("cannot read %d values from %s: %v", j.size, name, err)
	}
	return values
}

func write[T any](j job, result []T) {
	check(os.WriteFile(j.output, bytesOf(result), 0o644))
}

// bytesOf aliases values, which must consist of limbs alone.
func bytesOf[T any](values []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(&values[0])), len(values)*int(unsafe.Sizeof(values[0])))
}

// measure warms call up, times it, and prints the milliseconds of each run as a JSON array.
func measure(call func()) {
	sample := func(runs int, duration time.Duration) (milliseconds []float64) {
		for end := time.Now().Add(duration); len(milliseconds) < runs || time.Now().Before(end); {
			start := time.Now()
			call()
			milliseconds = append(milliseconds, time.Since(start).Seconds()*1e3)
		}
		return milliseconds
	}
	runtime.GC() // so that collecting earlier jobs' arrays is not charged to this one
	sample(1, 50*time.Millisecond)
	check(json.NewEncoder(os.Stdout).Encode(sample(5, 200*time.Millisecond)))
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
