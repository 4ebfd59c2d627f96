// Muster's text is UTF-8. On Windows, `std::filesystem::path` would take a narrow string for the user's code
// page, so every conversion goes through these. The lint holds the code to that.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace muster {

std::filesystem::path toPath(std::string_view utf8);

/// With `/` between folders on every system, so that a file which names another reads the same anywhere.
std::string toUtf8(const std::filesystem::path& path);

} // namespace muster
