#include "tests/benchmarks/process_usage.h"

#include <ctime>
#include <fstream>
#include <malloc.h>
#include <string>

namespace muster::bench {
namespace {

/// The kernel gives these figures in kilobytes, each after its label.
double statusMegabytes(std::string_view label) {
    std::ifstream status("/proc/self/status");
    for (std::string word; status >> word && word != label;) {
    }
    double kilobytes = 0;
    status >> kilobytes;
    return kilobytes / 1024;
}

} // namespace

std::size_t heapBytes() {
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

double residentMegabytes() {
    return statusMegabytes("VmRSS:");
}

double peakResidentMegabytes() {
    return statusMegabytes("VmHWM:");
}

double threadMilliseconds() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return 1e3 * static_cast<double>(now.tv_sec) + 1e-6 * static_cast<double>(now.tv_nsec);
}

} // namespace muster::bench
