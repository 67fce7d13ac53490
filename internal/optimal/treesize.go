package optimal

import (
	"math/rand/v2"

	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/pdb"
)

// A sizeEstimator predicts the number of nodes in an iteration without running it. It uses stratified
// sampling (Chen, "Heuristic sampling", 1992, which extends Knuth, "Estimating the efficiency of
// backtrack programs", 1975).
//
// It traverses the tree breadth-first, but keeps only a sample of the nodes at each depth. Each node
// has a weight, which is the number of nodes that it represents. A node that is kept with probability
// p gets 1/p times the weight of its parent, so the sum of all weights is an unbiased estimate. Nodes
// whose f is far below the bound have the largest subtrees, and are more likely to be kept.
//
// An estimate expands about sampleSize times bound nodes, whatever the size of the tree.
type sizeEstimator struct {
	expander   expander
	random     *rand.Rand
	sampleSize int           // the number of nodes to keep at each depth
	layer      weightedNodes // the sample at the current depth
	children   weightedNodes // all the children of layer that are within the bound
}

// weightedNodes is a list of nodes with a parallel list of their weights.
type weightedNodes struct {
	nodes   []node
	weights []float64
}

// grow makes space for n more nodes.
func (l *weightedNodes) grow(w *job.Worker, n int) (err error) {
	if l.nodes, err = job.Grow(w, l.nodes, n); err != nil {
		return err
	}
	l.weights, err = job.Grow(w, l.weights, n)
	return err
}

func (l *weightedNodes) add(n *node, weight float64) {
	l.nodes = append(l.nodes, *n)
	l.weights = append(l.weights, weight)
}

func (l *weightedNodes) reset() { l.nodes, l.weights = l.nodes[:0], l.weights[:0] }

// newSizeEstimator returns an estimator that keeps sampleSize nodes at each depth. It allocates its
// buffers immediately, so that a lack of memory is reported before any work is done.
func newSizeEstimator(w *job.Worker, sampleSize int, seed uint64) (*sizeEstimator, error) {
	e, err := job.New[sizeEstimator](w)
	if err != nil {
		return nil, err
	}
	e.random, e.sampleSize = rand.New(rand.NewPCG(seed, 0)), sampleSize

	// Besides the sample, a layer may hold a few roots of a Range. No node below the start has more
	// than three children, since a move is never undone.
	const extraNodes, maxBranching = 16, 3
	layerSize := sampleSize + extraNodes
	if err := e.layer.grow(w, layerSize); err != nil {
		return nil, err
	}
	if err := e.children.grow(w, maxBranching*layerSize+maxChildren); err != nil {
		return nil, err
	}
	return e, nil
}

// estimate returns the approximate number of nodes that an iteration at bound would expand, in a
// search of p with the views of set.
func (e *sizeEstimator) estimate(w *job.Worker, set *pdb.Set, p problem, bound int) (size float64, err error) {
	e.expander.set = set
	e.layer.reset()
	roots := rootSubtrees(set, p)
	for depth := range bound {
		for i := range roots {
			if root := &roots[i]; len(root.path) == depth && root.f() <= bound {
				e.layer.add(&root.node, 1)
			}
		}
		for _, weight := range e.layer.weights {
			size += weight
		}
		limit := bound - depth - 1
		if err := e.expandLayer(w, limit); err != nil {
			return 0, err
		}
		e.sampleChildren(limit)
	}
	return size, nil
}

// expandLayer fills e.children with the children of e.layer whose heuristic value is at most limit.
// Each child inherits the weight of its parent.
func (e *sizeEstimator) expandLayer(w *job.Worker, limit int) error {
	layer, children := &e.layer, &e.children
	children.reset()
	for first := 0; first < len(layer.nodes); first += batchSize {
		if err := children.grow(w, maxChildren); err != nil {
			return err
		}
		parents := layer.nodes[first:min(first+batchSize, len(layer.nodes))]
		unused := children.nodes[len(children.nodes):cap(children.nodes)]
		kept, generated := e.expander.expand(parents, first, limit, unused)
		children.nodes = children.nodes[:len(children.nodes)+kept]
		for i := range kept {
			children.weights = append(children.weights, layer.weights[unused[i].Parent])
		}
		if err := w.Step(len(parents), generated); err != nil {
			return err
		}
	}
	return nil
}

// sizeBySlack[i] is the approximate relative size of the subtree below a node whose f is 2i below
// the bound.
var sizeBySlack = [...]float64{1, 5, 25, 125, 625, 3125, 15625, 78125, 390625}

// sampleChildren replaces e.layer with a sample of e.children. A child's probability is proportional
// to its importance, which is its weight times the expected size of its subtree. The method is
// systematic sampling: it takes children at equal intervals of cumulative probability, from a random
// offset. That has a lower variance than an independent choice for each child.
func (e *sizeEstimator) sampleChildren(limit int) {
	nodes, weights := e.children.nodes, e.children.weights
	importance := func(i int) float64 {
		slack := (limit - nodes[i].Estimate()) / boundStep
		return weights[i] * sizeBySlack[min(slack, len(sizeBySlack)-1)]
	}
	total := 0.0
	for i := range nodes {
		total += importance(i)
	}
	e.layer.reset()
	cumulative := e.random.Float64()
	for i := range nodes {
		probability := 1.0
		if len(nodes) > e.sampleSize {
			probability = min(importance(i)*float64(e.sampleSize)/total, 1)
		}
		cumulative += probability
		if cumulative >= 1 {
			cumulative--
			e.layer.add(&nodes[i], weights[i]/probability)
		}
	}
}
