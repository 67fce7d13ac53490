package network

import (
	_ "embed" // for the weights
	"sync"
)

// These variables have no initialisers other than their files, so that the linker can drop a network
// from a program that never asks for it.
var (
	//go:embed weights.bin
	moveWeights string
	//go:embed slideweights.bin
	slideWeights string

	moveNetwork, slideNetwork lazyNetwork
)

// Trained returns the embedded network for the single-tile metric.
func Trained() *Network { return moveNetwork.get(moveWeights) }

// TrainedForSlides returns the embedded network for the multi-tile metric.
func TrainedForSlides() *Network { return slideNetwork.get(slideWeights) }

// A lazyNetwork decodes its weights on first use.
type lazyNetwork struct {
	once    sync.Once
	network *Network
}

func (l *lazyNetwork) get(weights string) *Network {
	l.once.Do(func() {
		var err error
		if l.network, err = Decode([]byte(weights)); err != nil {
			panic(err) // the file was trained for a network with different dimensions
		}
	})
	return l.network
}
