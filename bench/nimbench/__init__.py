"""The statistics and reports of the benchmarks. The timing itself is C, in ../tools."""
