// Train learns the weights of package network from scratch, on boards that it generates from a seed.
// The weights that are embedded in the library come from these commands, run in the module's root.
// The first is for the single-tile metric, and the second for the multi-tile metric.
//
//	go run ./internal/beam/network/train -seed 1
//	go run ./internal/beam/network/train -seed 1 -slides -steps 12000 -width 300 -memory 0.96 -rate 0.002
//
// Each takes 10 to 15 minutes on two cores, and overwrites weights.bin or slideweights.bin. After the first,
// update the hash in TestScoresAreTheSameOnEveryArchitecture.
//
// Training needs no solved boards, because beam search supplies its own labels: a board was a good
// choice if the beam's later boards descend from it. The network thus learns to predict which boards
// will survive, from targets that look ahead as in TD(λ).
//
// # Outline
//
//  1. Generate a batch of boards, with various shapes and goals (boards.go).
//  2. Run a beam search on each with the current weights, and record every layer.
//  3. Compute the derivative of the loss with respect to each recorded board's score (loss.go).
//  4. Backpropagate those derivatives to the weights (gradient.go).
//  5. Take one step of the Adam optimiser (model.go, factors.go).
//
// As training proceeds, the beam widens and the learning rate falls. The result depends on the flags,
// but not on the number of cores.
package main

import (
	"cmp"
	"context"
	"flag"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"runtime"

	"github.com/npuzzle/npuzzle/internal/beam"
	"github.com/npuzzle/npuzzle/internal/beam/network"
	"github.com/npuzzle/npuzzle/internal/job"
)

// A config holds the settings of a training run. The flags in main describe its fields.
type config struct {
	metric       job.Metric
	seed         uint64
	steps        int
	batchSize    int
	finalWidth   int
	learningRate float64
	lambda       float64
	outFile      string
}

func main() {
	const memoryLimit = 1 << 30
	var c config
	slides := flag.Bool("slides", false, "train for the multi-tile metric")
	flag.Uint64Var(&c.seed, "seed", 1, "seed for the initial weights and the training boards")
	flag.IntVar(&c.steps, "steps", 20_000, "number of optimiser steps")
	flag.IntVar(&c.batchSize, "batch", 4, "number of boards in each step")
	flag.IntVar(&c.finalWidth, "width", 150, "beam width at the end of training")
	flag.Float64Var(&c.learningRate, "rate", 0.004, "initial learning rate")
	flag.Float64Var(&c.lambda, "memory", 0.975,
		"the λ of TD(λ): the fraction of a board's target probability that passes to its parent")
	flag.StringVar(&c.outFile, "out", "",
		"file to write the weights to, periodically and at the end (default: the metric's embedded file)")
	flag.Parse()
	embeddedFile := "weights.bin"
	if *slides {
		c.metric, embeddedFile = job.Slides, "slideweights.bin"
	}
	c.outFile = cmp.Or(c.outFile, "internal/beam/network/"+embeddedFile)
	if min(c.steps, c.batchSize, c.finalWidth) < 1 || c.learningRate <= 0 {
		log.Fatal("-steps, -batch, -width and -rate must be positive")
	}
	if c.lambda < 0 || c.lambda > 1 {
		log.Fatal("-memory must be from 0 to 1")
	}
	pool := job.NewPool(runtime.GOMAXPROCS(0), memoryLimit)
	if _, err := pool.Run(context.Background(), job.Options{}, c.train); err != nil {
		log.Fatal(err)
	}
}

// train trains a new model and writes its weights to c.outFile.
func (c config) train(w *job.Worker) error {
	const (
		checkpointSteps   = 1000
		initialWidth      = 30   // the width grows geometrically from this to c.finalWidth
		finalRateFraction = 0.03 // the learning rate falls linearly to this fraction of c.learningRate
	)
	m := newModel(rand.New(rand.NewPCG(c.seed, 0)))
	// Each board of a batch has its own gradient and random stream, so that the result does not
	// depend on how the boards are scheduled.
	gradients := make([]*matrix, c.batchSize)
	for i := range gradients {
		gradients[i] = new(matrix)
	}
	for step := range c.steps {
		progress := float64(step) / float64(c.steps)
		width := int(initialWidth * math.Pow(float64(c.finalWidth)/initialWidth, progress))
		n := m.weights.quantise()
		err := w.ForEach(c.batchSize, c.batchSize, func(w *job.Worker, i int) error {
			random := rand.New(rand.NewPCG(c.seed, uint64(1+step*c.batchSize+i)))
			p := trainingBoard(random, c.metric)
			recording, err := beam.Record(w, c.metric, n, p, width)
			if err != nil {
				return err
			}
			*gradients[i] = matrix{}
			m.addGradient(gradients[i], p, lossDerivatives(recording, c.lambda, random))
			return nil
		})
		if err != nil {
			return err
		}
		m.update(gradients, c.learningRate*(1-(1-finalRateFraction)*progress))
		if stepsLeft := c.steps - 1 - step; stepsLeft%checkpointSteps == 0 {
			if err := c.checkpoint(w, step+1, m.average.quantise()); err != nil {
				return err
			}
		}
	}
	return nil
}

// checkpoint logs how well n does on the validation boards, and saves its weights.
func (c config) checkpoint(w *job.Worker, step int, n *network.Network) error {
	const width = 200
	boards := validationBoards()
	length, solved := 0, 0
	for _, p := range boards {
		recording, err := beam.Record(w, c.metric, n, p, width)
		if err != nil {
			return err
		}
		if recording.Solved {
			length += len(recording.Layers)
			solved++
		}
	}
	log.Printf("step %d: a beam of %d solves %d of %d 7x7 boards, with a mean length of %.1f",
		step, width, solved, len(boards), float64(length)/float64(solved))
	return os.WriteFile(c.outFile, n.Encode(), 0o666)
}
