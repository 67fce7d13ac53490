// Package job connects a call of the library to the engine that serves it. It limits the
// processors and memory that engines use, cancels them, and reports their progress.
//
// A [Pool] holds the limits that calls share: a number of worker slots and a memory budget. A
// [Job] is one call, with its best solution, its lower bound, its node counts and its progress
// callback. A [Worker] is one goroutine that works on a job. An engine receives only a worker, and
// uses it as follows:
//
//	count nodes and check for cancellation   w.Step(expanded, generated)
//	allocate memory                          Make, New, Grow, w.NewBlock
//	submit a solution                        w.Job.Offer(path)
//	raise the lower bound                    w.Job.RaiseBound(bound)
//	use more cores                           w.Parallel, w.ForEach
//	run work that can be stopped separately  w.Stage, w.StageUntil, w.EndStage
//	solve another board as a step            w.RunSubjob
//
// # Cancellation
//
// An engine that gets an error from its worker returns it, and need not know the cause. The caller
// may have cancelled, a stage may have ended, or the lower bound may have reached the length of
// the best solution. The function that set a limit recognises the error that the limit causes, and
// replaces it with nil: [Worker.Stage] does so when its stage has ended, and [Pool.Run] when the
// solution is known to be optimal.
//
// # Scheduling
//
// A worker computes only while it holds one of the pool's slots. It gives the slot up every
// millisecond, so a short call never waits for a long one to finish (worker.go). Progress reports
// are delivered on a separate goroutine, so a slow callback does not delay the search (report.go).
//
// # Memory
//
// All the jobs of a pool draw on one budget. A reservation belongs to the worker's current scope,
// which is the innermost stage, parallel call, subjob or job, and is released when that scope
// ends. An engine therefore frees memory explicitly only to reuse it sooner. The function to use
// depends on who allocates the memory (allocate.go):
//
//	memory                          reserve with      release early with
//	a slice                         Make, Grow        Free
//	a single value                  New, Reuse
//	a large array read at random    w.NewBlock        w.FreeBlock
//	allocated by other code         w.Reserve         w.Release
//	grown by other code             Reservation, CallStack
//
// A [Lease] keeps a scope's reservations beyond its end, for data that is cached between jobs.
// When the budget runs out, unused cached data is evicted first. After that, the job that needs
// the most memory fails and the others wait, but never for a job that is in [Worker.Pause]
// (shortage.go).
//
// # Lock order
//
// This order covers the whole library. A goroutine may acquire a lock only while it holds none
// from the same level or a later one.
//
//  1. A worker slot, or the pool's callback lock. These are semaphores that are held for a long
//     time, and a wait for either can be cancelled.
//  2. The mutex of a [Job], or of a pdb.Store.
//  3. The mutex of a job's report queue (acquired under the Job's), or of the memory budget
//     (acquired under the Store's, to use or release a [Lease]).
//
// The remaining mutexes also belong to level 3, so no lock is acquired under them: the event loop's
// in this package, and those in packages memory, pdb/upgrade, optimal and optimal/deal. No mutex is
// held during file I/O, a wait for a slot or for memory, or a call of a progress callback. The budget
// evicts a lease without its mutex, because the lease's owner acquires its own.
package job
