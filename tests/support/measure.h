// Running the program once, for a benchmark.
#ifndef SUPPORT_MEASURE_H
#define SUPPORT_MEASURE_H

typedef struct measurement {
    int status; // 128 and the signal, if it was killed
    double seconds, cpu_seconds;
    double peak_mib;
} measurement;

// Runs the built pegbar silently in `folder`, with the words of `arguments`. With `kill_after`
// above 0, sends it SIGKILL after so many seconds.
measurement measure_pegbar(const char *folder, const char *arguments, double kill_after);

#endif
