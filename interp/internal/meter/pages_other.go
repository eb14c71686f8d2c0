//go:build !linux

package meter

func preferHugePages([]byte) {}
