//go:build !linux

package meter

import "unsafe"

func preferHugePages(unsafe.Pointer, uintptr) {}
