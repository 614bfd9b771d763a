"""Build, training and benchmarks. None of it is shipped."""
