// What this process has used. These are the only calls of the benchmarks that need Linux.
#pragma once

#include <cstddef>

namespace muster::bench {

/// Allocated and not yet freed.
std::size_t heapBytes();

// In memory, now and at the most so far.
double residentMegabytes();
double peakResidentMegabytes();

/// The CPU time of the calling thread alone.
double threadMilliseconds();

} // namespace muster::bench
