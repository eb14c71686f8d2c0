package main

import (
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"runtime/pprof"
	"sync"

	"github.com/sgl/sgl/interp"
)

// The collector's percentages. A small heap may grow by headroom between two
// collections, which are otherwise so frequent that they take much of the time.
// A large one is mostly tables, which are cheap to mark and dear to keep copies of.
const (
	headroom     = 16 << 20
	smallPercent = 400
	largePercent = 50
)

// tuneCollector sets Go's collector for a memory limit, or for the default one
// if that is 0. GOGC and GOMEMLIMIT, where set, are left in charge.
func tuneCollector(limit int64) {
	setPercent := func(percent uint64) {
		if os.Getenv("GOGC") == "" {
			debug.SetGCPercent(int(percent))
		}
	}
	// Finding the default limit takes several system calls, which a short run is spared.
	setLimit := sync.OnceFunc(func() {
		if limit == 0 {
			limit = interp.DefaultMemory()
		}
		if os.Getenv("GOMEMLIMIT") == "" {
			debug.SetMemoryLimit(limit)
		}
	})
	if setPercent(smallPercent); limit != 0 {
		setLimit()
	}
	afterEachCollection(func() {
		setLimit()
		setPercent(min(smallPercent, largePercent+100*headroom/max(1, liveHeap())))
	})
}

// liveHeap returns the bytes that the last collection found in use.
func liveHeap() uint64 {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	return live[0].Value.Uint64()
}

func afterEachCollection(do func()) {
	runtime.AddCleanup(new(*byte), func(do func()) {
		do()
		afterEachCollection(do)
	}, do)
}

// startProfile writes a CPU profile to path, unless that is "".
func startProfile(path string) (stop func(), err error) {
	if path == "" {
		return func() {}, nil
	}
	file, err := os.Create(path)
	if err == nil {
		err = pprof.StartCPUProfile(file)
	}
	if err != nil {
		return nil, fmt.Errorf("SGL_CPUPROFILE: %w", err)
	}
	return func() {
		pprof.StopCPUProfile()
		file.Close()
	}, nil
}
