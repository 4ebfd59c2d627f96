#include "core/trials/junit.h"

#include "core/base/utf8.h"
#include "core/platform/paths.h"

#include <fmt/format.h>

namespace muster {
namespace {

/// For an attribute or an element. XML cannot hold most control characters, nor a name that is not UTF-8.
std::string xmlText(const std::string& text) {

    std::string xml;
    for (const char letter : toValidUtf8(text)) {
        if (std::string_view("<>&\"\n\t").find(letter) != std::string_view::npos) {
            xml += fmt::format("&#{};", int{letter});
        } else {
            xml += static_cast<unsigned char>(letter) < ' ' ? '?' : letter;
        }
    }
    return xml;
}

std::string caseOf(const CheckedFile& checked, const std::string& name, const std::string& inside) {
    return fmt::format("    <testcase classname=\"{}\" name=\"{}\">{}</testcase>\n",
                       xmlText(toUtf8(checked.file)), xmlText(name), inside);
}

std::string failureOf(const CheckedFile& checked, const CheckResult& result) {
    const std::string advice = checked.recording ? fmt::format("To see it: muster-editor {} --tick {}",
                                                               toUtf8(*checked.recording), result.tick)
                                                 : "";
    return fmt::format("<failure message=\"{}\">{}</failure>", xmlText(result.found), xmlText(advice));
}

std::string suiteOf(const CheckedFile& checked) {
    std::string cases;
    for (const CheckResult& result : checked.results) {
        cases += caseOf(checked, result.expected, result.passed ? "" : failureOf(checked, result));
    }
    const int errors = checked.errors.empty() ? 0 : 1;
    const int skipped = checked.expectsNothing() ? 1 : 0;
    if (errors > 0) {
        cases += caseOf(checked, "runs",
                        fmt::format("<error message=\"{}\"/>", xmlText(InputError(checked.errors).what())));
    } else if (skipped > 0) {
        cases += caseOf(checked, "runs", "<skipped message=\"it expects nothing\"/>");
    }
    return fmt::format("  <testsuite name=\"{}\" tests=\"{}\" failures=\"{}\" errors=\"{}\" skipped=\"{}\" "
                       "time=\"{:.3f}\">\n{}  </testsuite>\n",
                       xmlText(toUtf8(checked.file)), checked.results.size() + errors + skipped,
                       checked.failures(), errors, skipped, checked.seconds, cases);
}

} // namespace

std::string toJUnit(std::span<const CheckedFile> files) {
    std::string xml = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"muster check\">\n";
    for (const CheckedFile& checked : files) {
        xml += suiteOf(checked);
    }
    return xml + "</testsuites>\n";
}

} // namespace muster
