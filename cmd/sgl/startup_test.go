package main

import (
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

// BenchmarkStartup times the real command from start to exit. A judge starts it once
// for each test, so the median is to stay within 15 ms, whatever the library holds.
func BenchmarkStartup(b *testing.B) {
	binary := filepath.Join(b.TempDir(), "sgl.exe") // Windows needs the suffix, and others ignore it
	if out, err := exec.Command("go", "build", "-o", binary, ".").CombinedOutput(); err != nil {
		b.Fatalf("go build: %v\n%s", err, out)
	}
	for _, c := range []struct{ name, code, want string }{
		{"print", "print(1)", "1\n"},
		{"Nim", "print(best(Nim(3) + Nim(4) + Nim(5)))", "Nim(1) + Nim(4) + Nim(5)\n"},
	} {
		b.Run(c.name, func(b *testing.B) {
			var times []time.Duration
			var cpu time.Duration
			for b.Loop() {
				command, start := exec.Command(binary, "-e", c.code), time.Now()
				if out, err := command.Output(); err != nil || string(out) != c.want {
					b.Fatalf("%s prints %q (%v), want %q", c.code, out, err, c.want)
				}
				times = append(times, time.Since(start))
				cpu += command.ProcessState.UserTime() + command.ProcessState.SystemTime()
			}
			slices.Sort(times)
			b.ReportMetric(1000*times[0].Seconds(), "fastest-ms")
			b.ReportMetric(1000*times[len(times)/2].Seconds(), "median-ms")
			b.ReportMetric(1000*cpu.Seconds()/float64(len(times)), "cpu-ms/op")
		})
	}
}
