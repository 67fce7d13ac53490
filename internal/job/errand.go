package job

import "context"

// RunSubjob has w solve another board on its job's behalf. While the engine runs, w.Job is a job
// with a best solution and a bound of its own. Its counts, memory and warnings go to the job
// that sent it, and so options.Listener and options.Anytime have no effect.
//
// A proof, or a bound beyond options.Longest, ends the errand with no error.
func (w *Worker) RunSubjob(options Options, engine Engine) (Result, error) {
	sender := w.Job
	ctx, stop := context.WithCancel(w.scope.ctx)
	errand := &Job{host: sender.host, options: options, began: sender.began, stop: stop, call: sender.call}
	errand.best.Bound = options.Bound
	w.Job = errand
	defer func() { w.Job = sender }()
	err := w.stage(ctx, stop, engine)
	return errand.Result(), err
}
