// Every test program's `main`: the first argument picks a suite, and the rest go to Qt Test.
#include "tests/suite.h"

#include <filesystem>
#include <iostream>
#include <map>

namespace muster::tests {
namespace {

std::map<std::string, Suite::Main>& suites() {
    static std::map<std::string, Suite::Main> byName;
    return byName;
}

} // namespace

Suite::Suite(Main entry, std::source_location place) {
    const std::filesystem::path file = place.file_name();
    const std::string stem = file.stem();
    suites().emplace(file.parent_path().filename().string() + '.' + stem.substr(0, stem.rfind("_test")),
                     entry);
}

} // namespace muster::tests

int main(int argc, char** argv) {
    const auto& suites = muster::tests::suites();
    const auto suite = suites.find(argc > 1 ? argv[1] : "");
    if (suite == suites.end()) {
        std::cerr << "Usage: " << argv[0] << " SUITE [QT TEST ARGUMENT...]\n\nSuites:\n";
        for (const auto& [name, entry] : suites) {
            std::cerr << "  " << name << '\n';
        }
        return 2;
    }
    argv[1] = argv[0];
    return suite->second(argc - 1, argv + 1);
}
