// Fit finds the weights of package handmade, and prints them for
// weights.go. It starts from those in use, or with -fresh from plain Manhattan
// distance, and works on random boards that it makes from a seed.
//
//	go run ./internal/anytime/handmade/fit -side 7 -width 300 -rounds 300
//
// It is an evolution strategy. Each round solves some boards twice, with the
// weights pushed one way and the opposite way at random, and steps towards
// whichever did better. The result is the mean of the last third of the rounds.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"runtime"

	"github.com/npuzzle/npuzzle/internal/anytime/beam"
	"github.com/npuzzle/npuzzle/internal/anytime/handmade"
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
)

var (
	side   = flag.Int("side", 5, "rows and columns of the boards")
	width  = flag.Int("width", 300, "of the beam")
	rounds = flag.Int("rounds", 300, "steps to take")
	trials = flag.Int("trials", 32, "boards in a round")
	rate   = flag.Float64("rate", 0.5, "size of the first step")
	seed   = flag.Uint64("seed", 1, "for the boards and the pushes")
	fresh  = flag.Bool("fresh", false, "start from plain Manhattan distance")
)

// A trial is one board under one push.
type trial struct {
	board       grid.Puzzle
	push        handmade.Weights // in units of handmade.Spreads
	plus, minus float64          // the lengths found
}

func main() {
	flag.Parse()
	shape := grid.Shape{Rows: *side, Cols: *side}
	if shape.Check() != nil || shape.Cells() > handmade.MaxCells || min(*width, *rounds, *trials) < 1 {
		log.Fatal("-side runs from 2 to 12, and the counts from 1")
	}
	weights := *handmade.WeightsFor(shape)
	if *fresh {
		weights = handmade.Weights{}
	}
	r := rand.New(rand.NewPCG(*seed, uint64(*side)))
	var mean handmade.Weights
	averaged, length := (*rounds+2)/3, 0.0
	for round := range *rounds {
		results := try(r, shape, weights)
		step(&weights, results, *rate*(1-0.8*float64(round)/float64(*rounds)))
		for _, t := range results {
			length += (t.plus + t.minus) / 2
		}
		if round%25 == 24 {
			log.Printf("round %d: mean length %.1f", round+1, length/25/float64(*trials))
			length = 0
		}
		if round >= *rounds-averaged {
			for i, w := range weights {
				mean[i] += w / float64(averaged)
			}
		}
	}
	for _, w := range mean {
		fmt.Printf("%.3f, ", w)
	}
	fmt.Println()
}

func try(r *rand.Rand, shape grid.Shape, weights handmade.Weights) []trial {
	results := make([]trial, *trials)
	for i := range results {
		results[i].board = grid.Random(r, shape, shape.Cells()-1)
		if i%2 == 1 { // the beam searches backwards too, with the blank's home anywhere
			results[i].board = results[i].board.Inverse()
		}
		for j := range weights {
			results[i].push[j] = r.NormFloat64()
		}
	}
	host := job.NewPool(runtime.GOMAXPROCS(0), 1<<30)
	_, err := host.Run(context.Background(), job.Options{}, func(w *job.Worker) error {
		return w.ForEach(len(results), len(results), func(w *job.Worker, i int) (err error) {
			t := &results[i]
			if t.plus, err = t.length(w, weights, 1); err == nil {
				t.minus, err = t.length(w, weights, -1)
			}
			return err
		})
	})
	if err != nil {
		log.Fatal(err)
	}
	return results
}

func (t *trial) length(w *job.Worker, weights handmade.Weights, sign float64) (float64, error) {
	for i := range weights {
		weights[i] += sign * t.push[i] * handmade.Spreads[i]
	}
	limit := 4 * t.board.Cells() * t.board.Rows
	moves, err := beam.Search{Handmade: &weights, Width: *width, Limit: limit}.Solve(w, t.board)
	if moves == nil {
		return float64(limit), err
	}
	return float64(len(moves)), err
}

// step moves the weights downhill. Differences are scaled by their typical size
// and clipped, so that one stalled search does not decide a round.
func step(weights *handmade.Weights, results []trial, rate float64) {
	typical := 1e-9
	for _, t := range results {
		typical += math.Abs(t.plus-t.minus) / float64(len(results))
	}
	for _, t := range results {
		worse := max(-3, min(3, (t.plus-t.minus)/typical))
		for i := range weights {
			weights[i] -= rate * worse * t.push[i] * handmade.Spreads[i] / float64(len(results))
		}
	}
}
