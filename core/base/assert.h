// Assertions of Muster's own invariants. Bad input is never one of them: that is an InputError.
#pragma once

#include <source_location>

namespace muster {

[[noreturn]] void failAssertion(const char* condition,
                                std::source_location place = std::source_location::current());

} // namespace muster

/// Checked in the debug, sanitized and fuzzing builds. A release compiles the condition and never runs it.
#ifdef NDEBUG
#define MUSTER_ASSERT(condition) static_cast<void>(false && (condition))
#else
#define MUSTER_ASSERT(condition) ((condition) ? static_cast<void>(0) : ::muster::failAssertion(#condition))
#endif
