// What libFuzzer calls. `muster-fuzz --target=NAME [--seeds=FOLDER] [LIBFUZZER ARGUMENT...]`
// With no target, it lists their names.
#include "core/base/files.h"
#include "core/base/input_error.h"
#include "tests/fuzz/mutation.h"
#include "tests/fuzz/target.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <span>

namespace muster::fuzz {
namespace {

Target chosen;

/// libFuzzer passes over arguments that start with two dashes.
std::string_view valueOfFlag(std::span<char*> arguments, std::string_view flag) {
    const auto found =
        std::ranges::find_if(arguments, [flag](std::string_view each) { return each.starts_with(flag); });
    return found == arguments.end() ? "" : *found + flag.size();
}

Target targetNamed(std::string_view name) {
    const std::array targets{scenarioTarget(), tableTarget(),     conditionTarget(), sweepTarget(),
                             gridTarget(),     heightmapTarget(), objTarget(),       fbxTarget(),
                             gltfTarget(),     modelTarget(),     packTarget(),      recordingTarget(),
                             saveTarget(),     commandsTarget(),  framesTarget(),    liveTarget()};
    if (name.empty()) {
        for (const Target& target : targets) {
            fmt::print("{}\n", target.name);
        }
        std::exit(0);
    }
    const auto* found = std::ranges::find(targets, name, &Target::name);
    if (found == targets.end()) {
        fmt::print(stderr, "There is no fuzzer named \"{}\".\n", name);
        std::exit(2);
    }
    return *found;
}

/// A seed that is refused ends the program, since its mutants would test only the refusal.
void writeSeeds(const std::filesystem::path& folder) {
    for (int number = 0; const std::string& seed : chosen.seeds()) {
        chosen.read(seed);
        writeFile(folder / fmt::format("seed-{}", number++), seed);
    }
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming, readability-non-const-parameter): libFuzzer declares them.
extern "C" int LLVMFuzzerInitialize(int* count, char*** words) {
    const std::span arguments(*words, *count);
    chosen = targetNamed(valueOfFlag(arguments, "--target="));
    if (const std::string_view folder = valueOfFlag(arguments, "--seeds="); !folder.empty()) {
        writeSeeds(folder);
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    try {
        chosen.read({bytes, size});
    } catch (const InputError& error) {
        require(hasErrors(error.problems()) &&
                    std::ranges::none_of(error.problems(), &std::string::empty, &Problem::cause),
                "a refusal gives its cause");
    }
    return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(char* bytes, std::size_t size, std::size_t room,
                                               unsigned seed) {
    return mutated({bytes, size}, seed).copy(bytes, room);
}
// NOLINTEND(readability-identifier-naming, readability-non-const-parameter)

} // namespace muster::fuzz
