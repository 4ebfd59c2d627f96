// What is wrong with a user's input, and the exception that carries it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace muster {

enum class Severity : std::uint8_t { Error, Warning };

constexpr std::string_view enumName(Severity severity) {
    switch (severity) {
    case Severity::Error:
        return "error";
    case Severity::Warning:
        return "warning";
    }
    return {};
}

struct Problem {
    /// Empty until the code that knows the file fills it in: see `inFile`.
    std::filesystem::path file;
    /// A field, such as "agents[3].goal", or "line 4, column 7". Empty for the file as a whole.
    std::string place;
    /// In lower case and with no full stop, since it ends a line that the file and place begin.
    std::string cause;
    Severity severity = Severity::Error;

    bool operator==(const Problem&) const = default;
};

using Problems = std::vector<Problem>;

/// "siege.json: agents[3].goal: expected 2 or 3 numbers, found 1"
std::string toString(const Problem& problem);

bool hasErrors(const Problems& problems);

/// Gives `file` to each problem that has none.
Problems inFile(const std::filesystem::path& file, Problems problems);

/// Input that cannot be used. `what()` has a line for each error.
class InputError : public std::runtime_error {
public:
    explicit InputError(Problems problems);
    InputError(std::filesystem::path file, std::string place, std::string cause);

    /// At least one error, and any warnings that were found with it.
    const Problems& problems() const { return problems_; }

private:
    Problems problems_;
};

/// For a file as a whole, whose name the caller fills in.
[[noreturn]] inline void refuseFile(std::string cause) {
    throw InputError({}, "", std::move(cause));
}

/// Calls `work`, giving `file` to the problems of any InputError that leaves it.
template <typename Work>
auto blamingFile(const std::filesystem::path& file, const Work& work) {
    try {
        return work();
    } catch (const InputError& error) {
        throw InputError(inFile(file, error.problems()));
    }
}

} // namespace muster
