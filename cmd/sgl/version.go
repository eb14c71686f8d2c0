package main

import (
	"fmt"
	"runtime"
	"runtime/debug"
)

type versionCommand struct{}

func (versionCommand) Run(a *app) error {
	version := "(devel)"
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Version != "" {
		version = build.Main.Version
	}
	return a.print(fmt.Sprintf("sgl %s %s %s/%s\n", version, runtime.Version(), runtime.GOOS, runtime.GOARCH))
}
