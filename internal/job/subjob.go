package job

import "context"

// RunSubjob runs engine on w to solve another board as a step of w's job. While engine runs, w.Job
// is a subjob with its own best solution and lower bound. Its node counts, memory and warnings are
// attributed to the parent job, and options.OnReport and options.Anytime have no effect.
//
// The subjob ends without an error when its solution is known to be optimal, or when its lower
// bound exceeds options.MaxLength.
func (w *Worker) RunSubjob(options Options, engine Engine) (Result, error) {
	parent := w.Job
	ctx, cancel := context.WithCancel(w.scope.ctx)
	subjob := &Job{pool: parent.pool, options: options, start: parent.start, cancel: cancel, call: parent.call}
	subjob.best.CostBound = options.InitialBound()
	w.Job = subjob
	defer func() { w.Job = parent }()
	err := w.runStage(ctx, cancel, engine)
	return subjob.Result(), err
}
