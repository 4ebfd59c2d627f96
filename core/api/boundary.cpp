#include "core/api/boundary.h"

#include "core/base/input_error.h"
#include "core/math/fixed.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace muster::api {
namespace {

/// A fixed array, since running out of memory has to be reported too.
thread_local std::array<char, 2048> lastError{};

muster_result report(muster_result result, std::source_location function, std::string_view cause) {
    std::string_view name = function.function_name();
    name = name.substr(0, name.find('('));
    name.remove_prefix(name.rfind(' ') + 1);
    *fmt::format_to_n(lastError.data(), lastError.size() - 1, "{}: {}", name, cause).out = '\0';
    return result;
}

} // namespace

muster_result reportFailure(std::source_location function) noexcept {
    try {
        throw;
    } catch (const Refusal& refusal) {
        return report(refusal.result(), function, refusal.what());
    } catch (const InputError& error) {
        return report(MUSTER_ERROR_DATA, function, error.what());
    } catch (const std::bad_alloc&) {
        return report(MUSTER_ERROR_FAULT, function, "out of memory");
    } catch (const std::exception& error) {
        return report(MUSTER_ERROR_FAULT, function, error.what());
    } catch (...) {
        return report(MUSTER_ERROR_FAULT, function, "the game's job system threw");
    }
}

void refuseArgument(std::string_view name, std::string_view cause) {
    throw Refusal(MUSTER_ERROR_ARGUMENT, fmt::format("{} {}", name, cause));
}

double within(double value, Interval range, std::string_view name) {
    if (!(value >= range.low && value <= range.high)) {
        refuseArgument(name, fmt::format("is {}, and must be from {} to {}", value, range.low, range.high));
    }
    return value;
}

int within(std::int32_t value, int least, int most, std::string_view name) {
    within(value, Interval{static_cast<double>(least), static_cast<double>(most)}, name);
    return value;
}

Vec3d positionOf(muster_vec3 position, std::string_view name) {
    return {within(position.x, coordinateRange, name), within(position.y, coordinateRange, name),
            within(position.z, coordinateRange, name)};
}

std::size_t oneOf(std::int32_t index, std::size_t count, std::string_view name) {
    if (index < 0 || std::cmp_greater_equal(index, count)) {
        throw Refusal(MUSTER_ERROR_NOT_FOUND,
                      fmt::format("there is no {} {}; the pack has {}", name, index, count));
    }
    return index;
}

std::size_t statedSize(std::uint32_t size, std::size_t firstSize) {
    constexpr std::size_t largest = 1024;
    if (size < firstSize || size > largest) {
        refuseArgument("size", fmt::format("is {}; start from the struct's muster_default_ function", size));
    }
    return size;
}

void refuseNewerFields(std::span<const std::byte> fields) {
    if (std::ranges::any_of(fields, [](std::byte byte) { return byte != std::byte{}; })) {
        refuseArgument("the definition", "sets a field that needs a newer Muster");
    }
}

} // namespace muster::api

static_assert(MUSTER_VERSION_NUMBER == MUSTER_PROJECT_VERSION_NUMBER, "muster.h and CMake must agree");

int32_t muster_version() {
    return MUSTER_VERSION_NUMBER;
}

uint64_t muster_overflow_count() {
    return muster::overflowCount();
}

const char* muster_last_error() {
    return muster::api::lastError.data();
}
