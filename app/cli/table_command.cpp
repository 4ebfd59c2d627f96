// `muster table`: prints the archetypes as CSV, or applies such a file to a scenario.
#include "app/cli/opening.h"
#include "core/authoring/balance_table.h"
#include "core/base/files.h"
#include "core/base/spelling.h"
#include "core/pack/pack.h"
#include "core/platform/paths.h"
#include "core/scenario/field_writer.h"
#include "core/scenario/scenario_file.h"

#include <fmt/format.h>

namespace muster::cli {
namespace {

void writeRow(JsonWriter& out, const Scenario& scenario, const Archetype& archetype,
              const std::filesystem::path& file) {
    out.member("name", archetype.name);
    for (const Property& column : tableColumns()) {
        const std::string text = cellText(scenario, archetype, column, file);
        const FieldKind kind = column.field().kind;
        out.key(column.path());
        if (kind == FieldKind::NameList || kind == FieldKind::FactorMap) {
            writeJson(out, column.field(), column.get(archetype));
        } else if (text.empty()) {
            out.null();
        } else if (kind == FieldKind::Text || kind == FieldKind::File || kind == FieldKind::Choice ||
                   kind == FieldKind::ArchetypeName) {
            out.value(text);
        } else {
            out.raw(text);
        }
    }
}

void printTable(const Scenario& scenario, const std::filesystem::path& file, Style style) {
    if (style == Style::People) {
        fmt::print("{}", formatTable(scenario, file));
        return;
    }
    printJson([&](JsonWriter& out) {
        out.key("archetypes")
            .objects(
                scenario.numbers.archetypes.inFileOrder(scenario.archetypes.size()),
                [&](ArchetypeId id) { writeRow(out, scenario, scenario.archetypes[indexOf(id)], file); });
    });
}

} // namespace

void tableCommand(const TableRequest& request, Style style) {
    Scenario scenario = readScenarioIn(request.file);
    if (!request.apply) {
        blamingFile(request.file, [&] { printTable(scenario, request.file, style); });
        return;
    }
    const std::filesystem::path& table = *request.apply;
    // A scenario may be changed in place. A pack or a recording holds more than would be written back.
    const bool holdsMore = holdsBakedMap(request.file);
    FileGuard guard = guardOf(holdsMore ? std::vector{table, request.file} : std::vector{table});
    protectMapFiles(guard, scenario.map);
    guard.claim(request.out);
    const TableChanges changes = blamingFile(
        table, [&] { return applyTable(scenario, readFile(table, mostTableBytes), request.file); });
    saveScenario(scenario, request.out);
    for (const std::string& name : changes.added) {
        printProblems(
            {{table, "", cited(name) + " was not in the scenario, and is added", Severity::Warning}});
    }
    for (const std::string& heading : changes.ignored) {
        printProblems({{table, "", "the column " + cited(heading) + " is no field, and is passed over",
                        Severity::Warning}});
    }
    if (style == Style::Json) {
        printJson([&](JsonWriter& out) {
            out.member("file", toUtf8(request.out)).member("changed", changes.cells);
            out.member("added", changes.added).member("ignored", changes.ignored);
        });
    } else {
        fmt::print("Wrote {}, with {} changed.\n", toUtf8(request.out), counted(changes.cells, "value"));
    }
}

} // namespace muster::cli
