// Train finds the weights of package network, from nothing, on boards that it makes from a seed.
// The weights that come with the library are from this command, run in the module's root:
//
//	go run ./internal/anytime/network/train -seed 1
//
// It needs no solved boards to learn from. A beam is its own teacher: a board was good if the
// beam's later boards descend from it. That is learning to search by imitating the beam's
// survivors, with targets that look ahead as in TD(λ).
//
// # Outline
//
//  1. Make a few boards, of many shapes and goals (boards.go).
//  2. Solve each by a beam under the present weights, and keep every layer.
//  3. Work out which boards should have scored better, and which worse (credit.go).
//  4. Add up the gradient of that, move by move (gradient.go).
//  5. Take a step of Adam (model.go, factors.go). As the steps go by, the beam widens and the rate falls.
//
// The result depends on the flags, but not on the number of cores.
package main

import (
	"context"
	"flag"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"runtime"

	"github.com/npuzzle/npuzzle/internal/anytime/beam"
	"github.com/npuzzle/npuzzle/internal/anytime/network"
	"github.com/npuzzle/npuzzle/internal/job"
)

// A course is the settings of one training.
type course struct {
	seed         uint64
	steps, batch int
	widest       int
	rate, memory float64
	out          string
}

func main() {
	var c course
	flag.Uint64Var(&c.seed, "seed", 1, "for the first weights and the boards")
	flag.IntVar(&c.steps, "steps", 20_000, "of Adam")
	flag.IntVar(&c.batch, "batch", 4, "boards for each step")
	flag.IntVar(&c.widest, "width", 150, "of the beam in the end")
	flag.Float64Var(&c.rate, "rate", 0.004, "of learning, at first")
	flag.Float64Var(&c.memory, "memory", 0.975, "the share of its credit that a board passes to its parent")
	flag.StringVar(&c.out, "out", "internal/anytime/network/weights.bin", "the file to write, now and then and at the end")
	flag.Parse()
	if min(c.steps, c.batch, c.widest) < 1 || c.rate <= 0 || c.memory < 0 || c.memory > 1 {
		log.Fatal("-steps, -batch, -width and -rate must be positive, and -memory from 0 to 1")
	}
	_, err := job.NewPool(runtime.GOMAXPROCS(0), 1<<30).Run(context.Background(), job.Options{}, c.run)
	if err != nil {
		log.Fatal(err)
	}
}

func (c course) run(w *job.Worker) error {
	const reports, firstWidth, lastRate = 20, 30, 0.03
	m := newModel(rand.New(rand.NewPCG(c.seed, 0)))
	gradients := make([]*weights, c.batch)
	for i := range gradients {
		gradients[i] = new(weights)
	}
	for step := range c.steps {
		done := float64(step) / float64(c.steps)
		width := int(firstWidth * math.Pow(float64(c.widest)/firstWidth, done))
		n := m.weights.rounded()
		err := w.ForEach(c.batch, c.batch, func(w *job.Worker, i int) error {
			random := rand.New(rand.NewPCG(c.seed, uint64(1+step*c.batch+i)))
			p := nextBoard(random)
			recording, err := beam.Record(w, n, p, width)
			if err == nil {
				*gradients[i] = weights{}
				m.addGradient(gradients[i], p, lessonsOf(recording, c.memory, random))
			}
			return err
		})
		if err != nil {
			return err
		}
		m.step(gradients, c.rate*(1-(1-lastRate)*done))
		if (c.steps-1-step)%max(c.steps/reports, 1) == 0 {
			if err := c.report(w, step+1, m.mean.rounded()); err != nil {
				return err
			}
		}
	}
	return nil
}

// report saves the weights, and logs how they do on some boards that are never trained on.
func (c course) report(w *job.Worker, steps int, n *network.Network) error {
	const width = 200
	boards := testBoards()
	moves, solved := 0, 0
	for _, p := range boards {
		recording, err := beam.Record(w, n, p, width)
		if err != nil {
			return err
		}
		if recording.Solved {
			moves += len(recording.Layers)
			solved++
		}
	}
	log.Printf("step %d: a beam of %d solves %d of %d 7x7 boards, in a mean of %.1f moves",
		steps, width, solved, len(boards), float64(moves)/float64(solved))
	return os.WriteFile(c.out, n.Encode(), 0o666)
}
