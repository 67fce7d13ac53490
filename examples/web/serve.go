//go:build !js

// Web is a sliding puzzle game that runs in a browser. This command builds the game and serves it on
// localhost:
//
//	go run ./examples/web
//
// The game itself is the other files, starting with app.go. To publish it, run these commands in this
// directory, and copy index.html, game.wasm and wasm_exec.js to a web server:
//
//	GOOS=js GOARCH=wasm go build -o game.wasm
//	cp "$(go env GOROOT)/lib/wasm/wasm_exec.js" .
package main

import (
	"bytes"
	_ "embed" // for go:embed
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

//go:embed index.html
var page []byte

func main() {
	port := flag.Int("port", 8080, "the port to listen on, or 0 for any free port")
	flag.Parse()
	game, err := buildGame()
	if err != nil {
		log.Fatal(err)
	}
	loader, err := readLoader()
	if err != nil {
		log.Fatal(err)
	}
	files := map[string][]byte{"/{$}": page, "/index.html": page, "/game.wasm": game, "/wasm_exec.js": loader}
	for path, content := range files {
		http.HandleFunc("GET "+path, func(w http.ResponseWriter, r *http.Request) {
			http.ServeContent(w, r, path, time.Time{}, bytes.NewReader(content))
		})
	}
	listener, err := net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", *port))
	if err != nil {
		log.Fatal(err, "; choose another port with -port")
	}
	fmt.Printf("Play at http://%v/ (game.wasm is %.1f MB)\n", listener.Addr(), float64(len(game))/1e6)
	log.Fatal(http.Serve(listener, nil))
}

// buildGame compiles the game to WebAssembly and returns the binary.
func buildGame() ([]byte, error) {
	dir, err := os.MkdirTemp("", "npuzzle-web-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(dir) }() // a leftover temporary directory does no harm
	file := filepath.Join(dir, "game.wasm")
	cmd := exec.Command("go", "build", "-ldflags=-s", "-o", file, "github.com/npuzzle/npuzzle/examples/web")
	cmd.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	if output, err := cmd.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("building the game: %w\n%s", err, output)
	}
	return os.ReadFile(file)
}

// readLoader returns wasm_exec.js, the script from the Go distribution that runs Go programs in a browser.
func readLoader() ([]byte, error) {
	goroot, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return nil, fmt.Errorf("finding GOROOT: %w", err)
	}
	return os.ReadFile(filepath.Join(strings.TrimSpace(string(goroot)), "lib", "wasm", "wasm_exec.js"))
}
