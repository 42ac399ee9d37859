//go:build !windows

package installer

func userRegistry() registry { return nil }
