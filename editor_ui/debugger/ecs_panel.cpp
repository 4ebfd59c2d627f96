#include "editor_ui/debugger/ecs_panel.h"

#include "editor_ui/debugger/row_list.h"
#include "editor_ui/document/qt_strings.h"

#include <QBoxLayout>

namespace muster::editor {
namespace {

RowList::Row partRow(std::string_view name, std::string_view kind, std::size_t bytes) {
    // Most parts are fragments, and the column is narrow.
    QStringList words = kind == "fragment" ? QStringList() : QStringList(toQString(kind));
    if (bytes > 0) {
        words.append(QObject::tr("%1 bytes").arg(bytes));
    }
    return {{toQString(name), words.join(", ")}, {}, std::nullopt, true};
}

/// It stands under its part, so the part's name is left off the path.
RowList::Row fieldRow(std::string_view part, std::string_view path, std::string_view value = {}) {
    return {{"    " + toQString(path.substr(std::min(part.size() + 1, path.size()))), toQString(value)}};
}

std::vector<RowList::Row> rowsOfTable(const TableSummary& table) {
    std::vector<RowList::Row> rows;
    for (const PartSummary& part : table.parts) {
        rows.push_back(partRow(part.name, part.kind, part.bytes));
        for (const std::string& path : part.fields) {
            rows.push_back(fieldRow(part.name, path));
        }
    }
    return rows;
}

std::vector<RowList::Row> rowsOfAgent(std::span<const FragmentValues> fragments) {
    std::vector<RowList::Row> rows;
    for (const FragmentValues& fragment : fragments) {
        rows.push_back(partRow(fragment.name, "fragment", fragment.bytes));
        for (const StateValue& value : fragment.values) {
            rows.push_back(fieldRow(fragment.name, value.path, value.text));
        }
    }
    return rows;
}

class EcsPanel final : public DebugPanel {
public:
    explicit EcsPanel(Debugger& debugger)
        : DebugPanel(debugger),
          tables_(new RowList(
              "ecsTables",
              {{"Table of", "The archetype of its first row. Click to see its parts and their fields"},
               {"Rows", "One for each entity", true},
               {"Chunks", "How many, and the rows that each has room for", true},
               {"KB", "The memory that its chunks take", true},
               {"Filled", "The share of its chunks' rows that are in use"}},
              debugger.highlight)),
          parts_(new RowList("ecsParts",
                             {{"Part", "Each part in bold, and under it its fields as a save names them"},
                              {"Value", "A part's size, and its kind unless it is a fragment. Select an "
                                        "agent to see its fields' values"}},
                             debugger.highlight)),
          order_(new RowList("ecsOrder", {{"Phase", ""}, {"Processor", "In running order"}},
                             debugger.highlight)) {
        order_->setHint(tr("Step forward to list the processors."));
        auto* row = new QHBoxLayout(this);
        row->setContentsMargins({});
        row->addWidget(tables_, 8);
        row->addWidget(parts_, 7);
        row->addWidget(order_, 5);
        connect(tables_, &RowList::chosen, this, [this] {
            prefersAgent_ = false;
            refresh();
        });
        connect(&debugger.document, &Document::selectionChanged, this, [this] { prefersAgent_ = true; });
    }

private:
    void requestExtras(FrameExtras& extras, bool inView) override { extras.tables = inView; }

    void display(const Frame& frame) override {
        std::vector<RowList::Row> rows;
        for (const TableSummary& table : frame.tables) {
            const std::size_t room = std::max<std::size_t>(table.chunks * table.rowsPerChunk, 1);
            rows.push_back({{toQString(table.archetype), QString("%L1").arg(table.entities),
                             tr("%L1 × %2").arg(table.chunks).arg(table.rowsPerChunk),
                             QString("%L1").arg(table.bytes / 1024)},
                            {},
                            std::nullopt,
                            false,
                            static_cast<double>(table.entities) / static_cast<double>(room)});
        }
        tables_->setRows(std::exchange(rows, {}));
        showParts(frame);
        for (const Timing& processor : frame.details.profile.processors) {
            rows.push_back({{toQString(processor.phase), toQString(processor.name)}, {}, palette::muted});
        }
        order_->setRows(std::move(rows));
    }

    void showParts(const Frame& frame) {
        const std::optional<AgentId> agent = debugger().run.agent();
        if (prefersAgent_ && agent && !frame.fragments.empty()) {
            tables_->setCurrentItem(nullptr);
            parts_->headerItem()->setText(0, tr("Agent %1").arg(indexOf(*agent)));
            parts_->setRows(rowsOfAgent(frame.fragments));
            return;
        }
        const int table = std::max(tables_->currentIndex().row(), 0);
        tables_->setCurrentRow(table);
        parts_->headerItem()->setText(0, tr("Part"));
        parts_->setRows(table < std::ssize(frame.tables) ? rowsOfTable(frame.tables[table])
                                                         : std::vector<RowList::Row>());
    }

    RowList* tables_;
    RowList* parts_;
    RowList* order_;
    /// False from a click on a table until the selection changes.
    bool prefersAgent_ = true;
};

} // namespace

DebugPanel* makeEcsPanel(Debugger& debugger) {
    return new EcsPanel(debugger);
}

} // namespace muster::editor
