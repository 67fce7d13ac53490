// Solvewithin calls SolveWithin and FewestSlides, but not SlidesWithin. A test checks what it links.
package main

import (
	"context"
	"fmt"
	"time"

	"github.com/npuzzle/npuzzle"
)

func main() {
	var solver npuzzle.Solver
	board := npuzzle.MustParse("1 2/0 3")
	fmt.Println(solver.SolveWithin(context.Background(), board, time.Second))
	fmt.Println(solver.FewestSlides(context.Background(), board))
}
