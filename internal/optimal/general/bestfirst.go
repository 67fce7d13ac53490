package general

import (
	"errors"
	"math"
	"math/bits"
	"runtime"
	"slices"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/pdb/upgrade"
)

// A search is the state of A* on one problem. Only the worker that started it reserves memory, between rounds.
type search struct {
	*problem
	tracker  *upgrade.Tracker // nil if there can be no pattern databases
	shards   []*shard
	round    int
	expanded int
	reserved int64 // for the shards, without their closed lists
}

// A shard holds the nodes whose hashes select it. One worker at a time works on it.
type shard struct {
	*expander
	frontier frontier
	closed   closedList
	batch    []uint64
	family   *family

	// outboxes holds the children for each other shard, each followed by its f. One set is written in a round,
	// and read in the next.
	outboxes [2][][]uint64
	minSent  int64 // the lowest f in the set that was written last

	limit    int64 // the cost of the best solution
	goal     node  // not nil if this round has found a cheaper solution
	expanded int   // in this round
}

// solve searches until the job stops, or the tracker ends the stage.
func solve(w *job.Worker, p *problem, tracker *upgrade.Tracker) error {
	s := &search{problem: p, tracker: tracker}
	defer func() {
		for _, sh := range s.shards {
			w.FreeBlock(sh.closed.block)
		}
	}()
	if err := s.addShards(w); err != nil {
		return err
	}
	for {
		const roundsPerDoubling, maxRoundWords = 96, 1 << 15
		quota := min(s.expanded/roundsPerDoubling/len(s.shards), maxRoundWords/s.nodeWords) + 1
		err := s.makeSpace(w, quota)
		if errors.Is(err, job.ErrMemoryLimit) && s.round > 0 {
			return s.deepen(w)
		}
		if err == nil {
			err = s.runRound(w, quota)
		}
		if err != nil {
			return err
		}
	}
}

// addShards creates the shards, and puts the start in the frontier of its own.
func (s *search) addShards(w *job.Worker) error {
	const maxShards, minBytesPerShard = 64, 8 << 20
	count := min(w.Pool().Workers(), runtime.GOMAXPROCS(0), int(min(w.MemoryShare()/minBytesPerShard+1, maxShards)))
	perShard := job.SizeOf[shard](1) + s.expanderBytes() + 2*s.familyBytes()
	const bytesPerCell = 8 // for the problem's packing and move table, and the board that pathTo replays
	if err := w.Reserve(int64(count)*perShard + job.SizeOf[problem](1) + bytesPerCell*int64(s.Cells())); err != nil {
		return err
	}
	start, h := s.start()
	for range count {
		sh := &shard{expander: s.newExpander(), family: s.newFamily(), minSent: math.MaxInt64}
		sh.frontier = frontier{nodeWords: s.nodeWords, byRank: map[int64]*bucket{}}
		sh.frontier.hShift = uint(max(bits.Len64(uint64(h))-hBits, 0))
		sh.closed.slotWords = 1 + s.packing.Words()
		sh.outboxes = [2][][]uint64{make([][]uint64, count), make([][]uint64, count)}
		s.shards = append(s.shards, sh)
	}
	s.shards[s.shardOf(start.key().Hash())].frontier.push(start, h)
	w.Job.RaiseCostBound(h)
	return nil
}

// shardOf returns the shard of a board. It uses the low bits of the hash, and a closedList the high ones.
func (s *search) shardOf(hash uint32) int { return int(hash % 256 * uint32(len(s.shards)) / 256) }

// makeSpace reserves the memory that the shards have, and may need to expand quota nodes each. Its error wraps
// [job.ErrMemoryLimit] if that would leave too little for other calls and for larger pattern databases.
func (s *search) makeSpace(w *job.Worker, quota int) error {
	const (
		childrenPerNode, sharesHeld = 4, 4
		minShare                    = 256 << 10 // what depth-first search will need
	)
	nodeBytes := job.SizeOf[uint64](s.nodeWords + 1)
	var needed, closedBytes int64
	for _, sh := range s.shards {
		needed += sh.frontier.bytes + int64(quota)*childrenPerNode*(4*nodeBytes+bucketBytes)
		for _, outboxes := range sh.outboxes {
			for _, outbox := range outboxes {
				needed += job.SizeOf[uint64](cap(outbox))
			}
		}
		closedBytes += job.SizeOf[uint64](len(sh.closed.words))
	}
	fits := func(bytes int64) bool {
		share := w.MemoryShare()
		return s.round == 0 || bytes+minShare < share && s.reserved+closedBytes+bytes < sharesHeld*share
	}
	if more := needed + needed/16 - s.reserved; needed > s.reserved {
		if !fits(more) {
			return job.ErrMemoryLimit
		}
		if err := w.Reserve(more); err != nil {
			return err
		}
		s.reserved += more
	}
	for _, sh := range s.shards {
		if slots := sh.closed.slotsFor(quota); slots > 0 {
			if slots > maxSlots || !fits(job.SizeOf[uint64](slots)*int64(sh.closed.slotWords)) {
				return job.ErrMemoryLimit
			}
			if err := sh.closed.resize(w, slots); err != nil {
				return err
			}
		}
	}
	return nil
}

// bestCost returns the cost of the job's best solution, or the largest int64.
func bestCost(w *job.Worker) int64 {
	if best := w.Job.Result(); best.Solved {
		return best.Cost
	}
	return math.MaxInt64
}

// runRound has each shard expand up to quota nodes, and then reports to the job and the tracker.
func (s *search) runRound(w *job.Worker, quota int) (err error) {
	const minParallelQuota = 256 // A shorter round would be over before another worker has started.
	s.round++
	limit := bestCost(w)
	run := func(w *job.Worker, i int) error { return s.runShard(w, i, quota, limit) }
	if quota >= minParallelQuota && len(s.shards) > 1 {
		err = w.ForEach(len(s.shards), len(s.shards), run)
	} else {
		for i := 0; i < len(s.shards) && err == nil; i++ {
			err = run(w, i)
		}
	}
	if err != nil {
		return err
	}
	bound, expanded := limit, 0
	for _, sh := range s.shards {
		if sh.goal != nil {
			w.Job.Offer(s.pathTo(sh.goal))
		}
		bound, expanded = min(bound, sh.limit, sh.frontier.minF(), sh.minSent), expanded+sh.expanded
	}
	s.expanded += expanded
	if w.Job.RaiseCostBound(bound); w.Err() != nil {
		return w.Err()
	}
	return s.addWork(w, expanded)
}

// addWork tells the tracker of some expansions.
func (s *search) addWork(w *job.Worker, expanded int) error {
	// An expansion takes about five times upgrade.ExpansionCost. Counting it twice allows for the work that an
	// upgrade discards.
	const relativeCost = 10
	if s.tracker == nil {
		return nil
	}
	return s.tracker.AddWork(w, relativeCost*int64(expanded))
}

// receive moves to the frontier of a shard the nodes that the others sent it in the previous round.
func (s *search) receive(i int) {
	frontier := &s.shards[i].frontier
	for _, sender := range s.shards {
		outbox := &sender.outboxes[(s.round+1)%2][i]
		for rest := *outbox; len(rest) > 0; rest = rest[s.nodeWords+1:] {
			frontier.push(rest[:s.nodeWords], int64(rest[s.nodeWords]))
		}
		*outbox = (*outbox)[:0]
	}
}

// runShard is one shard's part of a round.
func (s *search) runShard(w *job.Worker, i, quota int, limit int64) error {
	sh := s.shards[i]
	sh.limit, sh.goal, sh.expanded, sh.minSent = limit, nil, 0, math.MaxInt64
	s.receive(i)
	for ; quota > 0 && sh.frontier.minF() < sh.limit; quota -= s.batchSize {
		sh.batch = sh.frontier.pop(sh.batch[:0], min(quota, s.batchSize), sh.limit)
		count := sh.closeBatch()
		sh.expand(sh.batch[:count*s.nodeWords], sh.family)
		s.route(i)
		sh.expanded += count
		if err := w.Step(count, len(sh.family.children)); err != nil {
			return err
		}
	}
	return nil
}

// closeBatch adds the batch's nodes to the closed list. It moves those that are not duplicates to the
// front, and returns their number.
func (sh *shard) closeBatch() (count int) {
	var buffer [maxBatchSize]uint32
	hashes := buffer[:len(sh.batch)/sh.nodeWords]
	for i := range hashes {
		hashes[i] = sh.at(sh.batch, i).key().Hash()
		sh.closed.prefetch(hashes[i])
	}
	for i, hash := range hashes {
		if n := sh.at(sh.batch, i); sh.closed.add(n, hash) {
			sh.at(sh.batch, count).set(n)
			count++
		}
	}
	return count
}

// route passes each child of a shard's family to its own shard, unless it is a goal or cannot lead to a
// cheaper one.
func (s *search) route(i int) {
	sh := s.shards[i]
	outboxes := sh.outboxes[s.round%2]
	for j, c := range sh.family.children {
		n := s.at(sh.family.nodes, j)
		switch owner := s.shardOf(n.key().Hash()); {
		case c.f >= sh.limit:
		case s.wins(n):
			sh.limit, sh.goal = n.g(), slices.Clone(n)
		case owner == i:
			sh.frontier.push(n, c.f)
		default:
			outboxes[owner] = append(append(outboxes[owner], n...), uint64(c.f))
			sh.minSent = min(sh.minSent, c.f)
		}
	}
}

// pathTo returns the moves from the start to a node whose parent is in a closed list.
func (s *search) pathTo(n node) (path []grid.Dir) {
	key, blank := slices.Clone(n.key()), n.blank()
	for move := n.move(); move != 0; {
		path = append(path, move)
		from := s.moveTable.To(blank, move.Opposite())
		s.packing.Slide(key, s.packing.At(key, from), from, blank)
		hash := key.Hash()
		move, blank = node{s.shards[s.shardOf(hash)].closed.find(key, hash)[0] - 1}.move(), from
	}
	slices.Reverse(path)
	return path
}
