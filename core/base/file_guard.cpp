#include "core/base/file_guard.h"

#include "core/base/files.h"
#include "core/base/input_error.h"

#include <fmt/core.h>

#include <algorithm>

namespace muster {
namespace fs = std::filesystem;

void FileGuard::protect(const fs::path& input, std::string role) {
    if (std::error_code error; fs::is_regular_file(input, error)) {
        uses_.push_back({destinationOf(input), std::move(role)});
    }
}

void FileGuard::claim(const fs::path& output, std::string role) {
    if (const std::optional<std::string> taken = roleOf(output)) {
        throw InputError(output, "", fmt::format("is {}; choose another name for the output", *taken));
    }
    if (std::error_code error; !fs::is_other(output, error)) {
        uses_.push_back({destinationOf(output), "also " + std::move(role)});
    }
}

void FileGuard::claim(std::span<const fs::path> outputs, const std::string& role) {
    for (const fs::path& output : outputs) {
        claim(output, role);
    }
}

bool FileGuard::allows(std::span<const fs::path> outputs) const {
    return std::ranges::none_of(outputs,
                                [this](const fs::path& output) { return roleOf(output).has_value(); });
}

std::optional<std::string> FileGuard::roleOf(const fs::path& file) const {
    const auto use = std::ranges::find_if(uses_, [destination = destinationOf(file)](const Use& each) {
        // Only the system can tell hard links, and names that differ in case where case does not count.
        std::error_code missing;
        return each.file == destination || fs::equivalent(each.file, destination, missing);
    });
    return use != uses_.end() ? std::optional(use->role) : std::nullopt;
}

} // namespace muster
