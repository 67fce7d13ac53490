package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// This file keeps --svg and --dot from destroying a file, as "--svg *.txt" otherwise would.

// A fileFormat is a kind of file that the command writes.
type fileFormat struct {
	flag, name string
	start      *regexp.Regexp // matches the start of such a file
}

var (
	svgFormat = fileFormat{"--svg", "SVG", regexp.MustCompile(`^(?s:\s|<\?.*?\?>|<!.*?>)*<svg\b`)}
	dotFormat = fileFormat{"--dot", "Graphviz", regexp.MustCompile(`^\s*(strict\s+)?(di)?graph\b[^{\n]*\{`)}
)

// checkOutput returns an error if writing the named file would replace one of the other files that the
// command uses, or any file that is neither empty nor of the format. An empty name means no file.
func (a *app) checkOutput(name string, f fileFormat, others []string) error {
	if name == "" {
		return nil
	}
	info, err := os.Stat(name)
	if err == nil && !info.Mode().IsRegular() && !info.IsDir() { // such as /dev/stdout
		return nil
	}
	if a.isUsed(name, others) {
		return fmt.Errorf("%s would overwrite %s, which the command also uses; give another name", f.flag, name)
	}
	if err == nil && info.Size() > 0 && !f.start.Match(startOfFile(name)) {
		return fmt.Errorf("%s would overwrite %s, which is not a file of %s; give another name, or remove it",
			f.flag, name, f.name)
	}
	if extension := strings.ToLower(filepath.Ext(name)); f == svgFormat && extension != "" && extension != ".svg" {
		a.warn(fmt.Errorf("%s will contain SVG, despite its extension", name))
	}
	return nil
}

// isUsed reports whether the named file is standard input, or one of the others.
func (a *app) isUsed(name string, others []string) bool {
	info, _ := os.Stat(name) // If a file does not exist, SameFile reports false.
	if stdin, ok := a.stdin.(*os.File); ok {
		if stdinInfo, _ := stdin.Stat(); os.SameFile(info, stdinInfo) {
			return true
		}
	}
	return slices.ContainsFunc(others, func(other string) bool {
		otherInfo, _ := os.Stat(other)
		return os.SameFile(info, otherInfo) || other != "" && filepath.Clean(other) == filepath.Clean(name)
	})
}

// startOfFile returns the first bytes of a file, or none if it cannot be read.
func startOfFile(name string) []byte {
	file, err := os.Open(name)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }() // nothing was written, so nothing can be lost
	start, _ := io.ReadAll(io.LimitReader(file, 4<<10))
	return start
}

func writeFile(name, text string) error { return os.WriteFile(name, []byte(text), 0o666) }
