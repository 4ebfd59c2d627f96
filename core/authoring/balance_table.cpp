#include "core/authoring/balance_table.h"

#include "core/authoring/cell_value.h"
#include "core/authoring/table_rows.h"
#include "core/base/spelling.h"
#include "core/base/utf8.h"
#include "core/scenario/check.h"
#include "core/scenario/field_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>
#include <utility>

namespace muster {
namespace {

constexpr std::size_t mostTableProblems = 50;
/// Each heading is compared with every field.
constexpr std::size_t mostOwnColumns = 1000;
constexpr std::size_t mostTableCells = 4'000'000;

bool isBlank(std::string_view cell) {
    return trimmed(cell).empty();
}

/// What a spreadsheet's user, or its own totals row, calls a row of sums.
bool namesTotals(std::string_view cell) {
    constexpr std::array<std::string_view, 5> labels{"total", "totals", "grand total", "subtotal", "sum"};
    std::string_view label = trimmed(cell);
    label.remove_suffix(label.ends_with(':') ? 1 : 0);
    return findIgnoringCase(label, labels).has_value();
}

/// UTF-16 with no byte order mark can pass for UTF-8, but for its zero bytes.
bool isTableText(std::string_view text) {
    return isUtf8(text) && text.find('\0') == std::string_view::npos;
}

struct Layout {
    char separator = ',';
    /// The row of column names. Those above it are a title.
    std::size_t header = 0;
    std::size_t width = 0;
};

/// The separator is the one that gives the widest row with a cell "name" in it.
std::optional<Layout> findLayout(std::string_view text) {
    constexpr std::size_t headBytes = 1U << 16U;
    std::optional<Layout> best;
    for (const char separator : {',', ';', '\t'}) {
        const Sheet head = parseSheet(text.substr(0, headBytes), separator);
        const auto header = std::ranges::find_if(head, [](const SheetRow& row) {
            return std::ranges::any_of(
                row, [](const std::string& cell) { return folded(trimmed(cell)) == nameHeading; });
        });
        if (header != head.end() && (!best || header->size() > best->width)) {
            best = {separator, static_cast<std::size_t>(header - head.begin()), header->size()};
        }
    }
    return best;
}

class TableReader {
public:
    TableReader(const Scenario& scenario, Sheet sheet, Layout layout, std::filesystem::path folder)
        : before_(scenario.archetypes),
          after_(scenario.archetypes),
          sheet_(std::move(sheet)),
          layout_(layout),
          folder_(std::move(folder)) {}

    std::vector<Archetype> read() {
        readHeader();
        refuseIfFaulty();
        blankOwnColumns();
        findDecimalMark();
        readNames();
        refuseIfFaulty();
        TableRows values;
        for (const auto& [row, id] : rows_) {
            values[id] = readCells(row);
        }
        refuseIfFaulty();
        applyRows(after_, values);
        changes_.cells = countChanges(before_, after_, values);
        return std::move(after_);
    }

    const TableChanges& changes() const { return changes_; }

private:
    void report(std::size_t row, std::size_t column, std::string cause) {
        const auto field = fields_.find(column);
        problems_.push_back({{},
                             fmt::format("row {}, column {}{}", row + 1, column + 1,
                                         field != fields_.end() ? " (" + field->second->path() + ")" : ""),
                             std::move(cause)});
        if (problems_.size() == mostTableProblems) {
            refuseIfFaulty();
        }
    }

    void refuseIfFaulty() const {
        if (!problems_.empty()) {
            throw InputError(problems_);
        }
    }

    void readHeader() {
        const std::size_t row = layout_.header;
        std::set<std::string> seen;
        for (std::size_t column = 0; column < sheet_[row].size(); ++column) {
            const std::string_view heading = trimmed(sheet_[row][column]);
            if (heading.empty()) {
                continue;
            }
            if (folded(heading) == nameHeading) {
                nameAt_ = column;
            } else if (const Property* field = columnHeaded(heading)) {
                fields_[column] = field;
            } else {
                readOtherHeading(column, heading);
                continue;
            }
            if (!seen.insert(folded(heading)).second) {
                report(row, column, "this column is given twice");
            }
        }
    }

    void readOtherHeading(std::size_t column, std::string_view heading) {
        if (const Property* meant = nearMissOf(heading)) {
            report(layout_.header, column,
                   fmt::format(R"(unknown column {}; did you mean "{}"? If it is your own, start it with #)",
                               cited(heading), meant->path()));
        } else if (ownColumns_.size() == mostOwnColumns) {
            report(layout_.header, column,
                   fmt::format("is more than the limit of {} columns of your own", mostOwnColumns));
            refuseIfFaulty();
        } else {
            ownColumns_.push_back(column);
            changes_.ignored.emplace_back(heading);
        }
    }

    /// The designer's own cells are cleared, so that they cannot decide the decimal mark or make a row count.
    void blankOwnColumns() {
        for (SheetRow& row : sheet_) {
            for (auto column = ownColumns_.begin(); column != ownColumns_.end() && *column < row.size();
                 ++column) {
                row[*column].clear();
            }
        }
    }

    void findDecimalMark() {
        const auto shows = [&](char mark) {
            return std::ranges::any_of(std::span(sheet_).subspan(layout_.header), [&](const SheetRow& row) {
                return std::ranges::any_of(
                    row, [&](const std::string& cell) { return showsDecimalMark(cell, mark); });
            });
        };
        // Semicolons are chosen where the comma is the decimal mark, and there "1.250" may be over a
        // thousand.
        if (shows(',') || (layout_.separator == ';' && !shows('.'))) {
            mark_ = DecimalMark::Comma;
        }
    }

    /// Whether it has rows above it, and none below.
    bool closesTable(std::size_t row) const {
        return !rows_.empty() &&
               std::ranges::all_of(std::span(sheet_).subspan(row + 1),
                                   [](const SheetRow& later) { return std::ranges::all_of(later, isBlank); });
    }

    /// All names come first, since a row may inherit from a new one below it.
    void readNames() {
        std::set<ArchetypeId> seen;
        for (std::size_t row = layout_.header + 1; row < sheet_.size(); ++row) {
            if (std::ranges::all_of(sheet_[row], isBlank)) {
                continue;
            }
            const std::string cell = nameAt_ < sheet_[row].size() ? sheet_[row][nameAt_] : "";
            if (isBlank(cell)) {
                report(row, nameAt_, "the row has no name");
                continue;
            }
            const ArchetypeId id =
                archetypeNamed(after_, cell).value_or(static_cast<ArchetypeId>(after_.size()));
            if (indexOf(id) == limits::archetypes) {
                report(row, nameAt_,
                       fmt::format("is more than the limit of {} archetypes", limits::archetypes));
                return;
            }
            if (indexOf(id) == after_.size() && namesTotals(cell) && closesTable(row)) {
                report(
                    row, nameAt_,
                    cited(trimmed(cell)) +
                        " looks like a row of sums; delete the row or, if it is a new archetype, move it up");
                continue;
            }
            if (indexOf(id) == after_.size()) {
                changes_.added.push_back(after_.emplace_back().name = unescapeCell(trimmed(cell)));
            }
            if (!seen.insert(id).second) {
                report(row, nameAt_, cited(after_[indexOf(id)].name) + " has a row already");
            }
            rows_.emplace_back(row, id);
        }
    }

    RowValues readCells(std::size_t row) {
        RowValues values;
        for (const auto& [column, field] : fields_) {
            values[field] = {};
        }
        for (std::size_t column = 0; column < sheet_[row].size(); ++column) {
            const std::string& cell = sheet_[row][column];
            if (column == nameAt_ || isBlank(cell)) {
                continue;
            }
            const auto field = fields_.find(column);
            if (field == fields_.end()) {
                report(row, column, cited(cell) + " is in a column that has no name");
                continue;
            }
            // Between semicolons, a comma is a decimal one even where no other cell says so.
            const bool hasComma = layout_.separator == ';' && cell.find(',') != std::string::npos;
            try {
                values[field->second] = parseCell(field->second->field(), cell,
                                                  hasComma ? DecimalMark::Comma : mark_, after_, folder_);
            } catch (const InputError& error) {
                report(row, column, error.problems().front().cause);
            }
        }
        return values;
    }

    const std::vector<Archetype>& before_;
    std::vector<Archetype> after_;
    Sheet sheet_;
    Layout layout_;
    std::filesystem::path folder_;
    DecimalMark mark_ = DecimalMark::Unknown;
    std::size_t nameAt_ = 0;
    /// By column.
    std::map<std::size_t, const Property*> fields_;
    std::vector<std::size_t> ownColumns_;
    std::vector<std::pair<std::size_t, ArchetypeId>> rows_;
    TableChanges changes_;
    Problems problems_;
};

} // namespace

std::string cellText(const Scenario& scenario, const Archetype& archetype, const Property& column,
                     const std::filesystem::path& file) {
    const bool isFile = column.field().kind == FieldKind::File;
    return formatCell(column.field(), column.get(archetype), scenario.archetypes,
                      isFile ? scenarioFolderOf(file) : std::filesystem::path());
}

bool holdsText(const Property& column) {
    using enum FieldKind;
    const FieldKind kind = column.field().kind;
    return kind == Text || kind == File || kind == ArchetypeName || kind == NameList || kind == FactorMap;
}

Sheet tableOf(const Scenario& scenario, const std::filesystem::path& file) {
    Sheet sheet{{std::string(nameHeading)}};
    std::ranges::transform(tableColumns(), std::back_inserter(sheet.front()), &Property::path);
    for (const ArchetypeId id : scenario.numbers.archetypes.inFileOrder(scenario.archetypes.size())) {
        const Archetype& archetype = scenario.archetypes[indexOf(id)];
        SheetRow& row = sheet.emplace_back(1, escapeCell(archetype.name));
        for (const Property& column : tableColumns()) {
            const std::string text = cellText(scenario, archetype, column, file);
            row.push_back(holdsText(column) ? escapeCell(text) : text);
        }
    }
    return sheet;
}

std::string formatTable(const Scenario& scenario, const std::filesystem::path& file) {
    std::string text = formatSheet(tableOf(scenario, file), ',');
    // A spreadsheet, and the editor, put the mark before it.
    if (byteOrderMark.size() + text.size() > mostTableBytes) {
        throw InputError(
            {}, "archetypes",
            fmt::format("their table would be larger than the limit of {} MiB", mostTableBytes >> 20U));
    }
    if (!isTableText(text)) {
        throw InputError({}, "archetypes",
                         R"(a table cannot hold the character \u0000, which a name or a text has)");
    }
    return text;
}

bool hasTableHeader(std::string_view text) {
    return findLayout(withoutByteOrderMark(text)).has_value();
}

TableChanges applyTable(Scenario& scenario, std::string_view text, const std::filesystem::path& file) {
    if (text.size() > mostTableBytes) {
        throw InputError({}, {}, fmt::format("is larger than the limit of {} MiB", mostTableBytes >> 20U));
    }
    if (text.starts_with("PK\3\4")) {
        throw InputError({}, {}, "is a workbook; save the sheet as CSV");
    }
    if (!isTableText(text)) {
        throw InputError({}, {}, "is not UTF-8 text; save the sheet as \"CSV UTF-8\"");
    }
    text = withoutByteOrderMark(text);
    const std::optional<Layout> layout = findLayout(text);
    if (!layout) {
        throw InputError({}, {}, R"(has no row of column names: one of them must be "name")");
    }
    const auto endsCell = [&](char letter) {
        return letter == layout->separator || letter == '\n' || letter == '\r';
    };
    if (std::cmp_greater(std::ranges::count_if(text, endsCell), mostTableCells)) {
        throw InputError({}, {}, fmt::format("has more than the limit of {} cells", mostTableCells));
    }
    TableReader reader(scenario, parseSheet(text, layout->separator), *layout, scenarioFolderOf(file));
    Scenario after = scenario;
    after.archetypes = reader.read();
    for (const Archetype& archetype : after.archetypes) {
        if (archetype.appearance.model && archetype.appearance.model->file.path.empty()) {
            throw InputError({}, "appearance.model.file",
                             "is missing for " + cited(archetype.name) +
                                 ", which has other fields of a model");
        }
    }
    if (Problems problems = checkScenario(after); hasErrors(problems)) {
        throw InputError(std::move(problems));
    }
    scenario = std::move(after);
    return reader.changes();
}

} // namespace muster
