package upgrade

import "github.com/npuzzle/npuzzle/internal/job"

// batchSize is the number of expansions that a Counter collects before it reports them.
const batchSize = 1024

// A Counter batches one worker's node counts, so that workers rarely contend for the state that
// they share through a [Tracker].
type Counter struct {
	Tracker *Tracker // nil if the search cannot upgrade
	pending int64    // expansions not yet reported to Tracker
}

// Step calls w.Step, and also reports the expansions to the tracker once they fill a batch.
func (c *Counter) Step(w *job.Worker, expanded, generated int) error {
	c.pending += int64(expanded)
	if err := w.Step(expanded, generated); err != nil || c.pending < batchSize {
		return err
	}
	return c.Flush(w)
}

// Flush reports the pending expansions to the tracker. Its error is that of [Tracker.AddWork].
func (c *Counter) Flush(w *job.Worker) error {
	expanded := c.pending
	c.pending = 0
	if c.Tracker == nil {
		return nil
	}
	return c.Tracker.AddWork(w, expanded)
}
