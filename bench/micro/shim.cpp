#include "shim.h"

#include <benchmark/benchmark.h>

static void run(benchmark::State &state, const Benchmark *subject) {
    while (state.KeepRunningBatch(state.max_iterations))
        subject->loop(subject->input, static_cast<int64_t>(state.max_iterations));
    state.SetItemsProcessed(static_cast<int64_t>(state.iterations()) * subject->items);
    state.SetLabel(subject->method);
}

int shim_run(int argc, char **argv, const Benchmark *benchmarks, size_t count) {
    for (size_t i = 0; i < count; i++)
        benchmark::RegisterBenchmark(benchmarks[i].name, run, &benchmarks[i]);
    benchmark::Initialize(&argc, argv);
    if (benchmark::ReportUnrecognizedArguments(argc, argv))
        return 2;
    benchmark::RunSpecifiedBenchmarks();
    benchmark::Shutdown();
    return 0;
}
