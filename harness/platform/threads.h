// OpenMP's teams of threads. Only platform/ calls OpenMP's functions; pragmas may stand anywhere.
#ifndef PLATFORM_THREADS_H
#define PLATFORM_THREADS_H

// The calling thread's place in its team, from 0.
int thread_number(void);

// How many threads to use when `wanted` were asked for, 0 standing for one on each usable core.
// Says so on standard error when OMP_NUM_THREADS or OMP_THREAD_LIMIT makes them fewer. Teams then
// get exactly the size that they ask for.
int threads_choose(int wanted);

#endif
