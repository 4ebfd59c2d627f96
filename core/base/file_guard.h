// Keeps a job's outputs off its inputs, and off one another. A job names every file that it reads, and claims
// every file that it will write, replace or delete, before it writes any.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace muster {

class FileGuard {
public:
    /// `role` ends the sentence that refuses an output, as in "is a file of the map". A file that does not
    /// exist has nothing to lose.
    void protect(const std::filesystem::path& input, std::string role);

    /// Throws InputError if `output` is an input or was claimed already, by any link or spelling. Pipes and
    /// devices are never refused.
    void claim(const std::filesystem::path& output, std::string role = "another output");
    void claim(std::span<const std::filesystem::path> outputs, const std::string& role = "another output");

    /// Whether `claim` would take them.
    bool allows(std::span<const std::filesystem::path> outputs) const;

private:
    struct Use {
        /// Absolute, with links followed.
        std::filesystem::path file;
        std::string role;
    };

    std::optional<std::string> roleOf(const std::filesystem::path& file) const;

    std::vector<Use> uses_;
};

} // namespace muster
