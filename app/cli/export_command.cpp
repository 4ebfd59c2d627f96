// `muster export`: writes a battle in the form that a game loads.
#include "app/cli/opening.h"
#include "core/platform/paths.h"

#include <fmt/format.h>

namespace muster::cli {

void exportCommand(const ExportRequest& request, Style style) {
    const Battle battle = openAndWarn(request.file);
    const Export built =
        blamingFile(request.file, [&] { return buildExport(battle, request.target, request.out); });
    std::vector<std::string> files;
    files.reserve(built.files.size());
    for (const ExportFile& file : built.files) {
        files.push_back(toUtf8(pathOf(file, request.out)));
    }
    guardOf(request.file, battle.scenario).claim(filesChangedBy(built, request.out));
    const Problems warnings = inFile(request.file, built.warnings);
    printProblems(warnings);
    writeExport(built, request.out);
    if (style == Style::Json) {
        printJson([&](JsonWriter& out) {
            out.member("files", files).member("omitted", built.omitted);
            writeProblems(out, warnings);
        });
        return;
    }
    fmt::print("Wrote {}\n", fmt::join(files, "\n      "));
    if (!built.omitted.empty()) {
        fmt::print("Not in this export:\n  {}\n", fmt::join(built.omitted, "\n  "));
    }
}

} // namespace muster::cli
