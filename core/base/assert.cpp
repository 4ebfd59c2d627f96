#include "core/base/assert.h"

#include <fmt/core.h>

#include <cstdlib>

namespace muster {

void failAssertion(const char* condition, std::source_location place) {
    fmt::print(stderr, "{}:{}: assertion failed: {}\n", place.file_name(), place.line(), condition);
    std::abort();
}

} // namespace muster
