//go:build !unix

package main

import "os/exec"

// ownGroup does nothing where there are no process groups. Cancelling cmd ends only cmd.
func ownGroup(*exec.Cmd) {}
