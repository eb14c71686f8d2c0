//go:build unix

package main

import (
	"os"
	"runtime"
	"syscall"
)

// peakMemory returns the greatest resident size of a process, in bytes.
func peakMemory(process *os.ProcessState) int64 {
	size := int64(process.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS == "darwin" {
		return size
	}
	return size << 10
}
