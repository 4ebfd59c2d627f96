#include "editor_ui/debugger/insides_panels.h"

#include "editor_ui/debugger/row_list.h"
#include "editor_ui/panels/text.h"

#include <QBoxLayout>

#include <numeric>

namespace muster::editor {
namespace {

void layOutLists(QWidget& panel, std::initializer_list<std::pair<RowList*, int>> lists) {
    auto* row = new QHBoxLayout(&panel);
    row->setContentsMargins({});
    for (const auto& [list, stretch] : lists) {
        list->setHint(QObject::tr("Step forward: tick 0 has no step to look at."));
        row->addWidget(list, stretch);
    }
}

/// The whole, and then the costliest first.
std::vector<RowList::Row> costRows(std::vector<Timing> timings) {
    const auto add = [](double sum, const Timing& timing) { return sum + timing.milliseconds; };
    const double total = std::accumulate(timings.begin(), timings.end(), 0.0, add);
    std::vector<RowList::Row> rows;
    if (total > 0) {
        rows.push_back({{QObject::tr("all"), decimal(total, 3)}, {}, std::nullopt, true});
        std::ranges::stable_sort(timings, std::greater{}, &Timing::milliseconds);
        for (const Timing& timing : timings) {
            const double share = timing.milliseconds / total;
            rows.push_back(
                {{toQString(timing.name), decimal(timing.milliseconds, 3), decimal(100 * share, 0) + '%'},
                 {},
                 std::nullopt,
                 false,
                 share});
        }
    }
    return rows;
}

class ProfilerPanel final : public DebugPanel {
public:
    explicit ProfilerPanel(Debugger& debugger)
        : DebugPanel(debugger),
          processors_(new RowList("processorCosts",
                                  {{"Processor", "The tick on show is run again, and timed"},
                                   {"ms", "By the wall clock", true},
                                   {"Share", "Of the tick", true},
                                   {"", ""}},
                                  debugger.spotlight)),
          sections_(new RowList("sectionCosts",
                                {{"Section", "The parts of the processors that move agents"},
                                 {"ms", "Summed over all threads", true},
                                 {"Share", "Of the move", true},
                                 {"", ""}},
                                debugger.spotlight)) {
        layOutLists(*this, {{processors_, 1}, {sections_, 1}});
    }

private:
    void wish(Wishes& wishes, bool inView) override { wishes.profile = inView; }

    void display(const Frame& frame) override {
        processors_->setRows(costRows(frame.insight.profile.processors));
        sections_->setRows(costRows(frame.insight.profile.sections));
    }

    RowList* processors_;
    RowList* sections_;
};

class EcsPanel final : public DebugPanel {
public:
    explicit EcsPanel(Debugger& debugger)
        : DebugPanel(debugger),
          tables_(new RowList("ecsTables",
                              {{"Table of", "The archetype of its first row. Click to see its parts"},
                               {"Rows", "One for each entity", true},
                               {"Chunks", "How many, and the rows that each has room for", true},
                               {"KB", "", true},
                               {"Filled", "The share of its chunks' rows that are in use"}},
                              debugger.spotlight)),
          parts_(new RowList("ecsParts", {{"Part", ""}, {"Bytes", "Of one value", true}, {"Kind", ""}},
                             debugger.spotlight)),
          order_(new RowList("ecsOrder", {{"Phase", ""}, {"Processor", "In running order"}},
                             debugger.spotlight)) {
        layOutLists(*this, {{tables_, 8}, {parts_, 6}, {order_, 5}});
        parts_->setHint({});
        tables_->setHint({});
        connect(tables_, &RowList::chosen, this, &EcsPanel::refresh);
    }

private:
    void wish(Wishes& wishes, bool inView) override { wishes.tables = inView; }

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
        if (const int current = std::max(tables_->currentIndex().row(), 0);
            current < std::ssize(frame.tables)) {
            tables_->setCurrentRow(current);
            for (const PartSummary& part : frame.tables[current].parts) {
                rows.push_back(
                    {{toQString(part.name), part.bytes > 0 ? QString::number(part.bytes) : QString(),
                      toQString(part.kind)}});
            }
        }
        parts_->setRows(std::exchange(rows, {}));
        for (const Timing& processor : frame.insight.profile.processors) {
            rows.push_back({{toQString(processor.phase), toQString(processor.name)}, {}, palette::muted});
        }
        order_->setRows(std::move(rows));
    }

    RowList* tables_;
    RowList* parts_;
    RowList* order_;
};

} // namespace

DebugPanel* makeProfilerPanel(Debugger& debugger) {
    return new ProfilerPanel(debugger);
}

DebugPanel* makeEcsPanel(Debugger& debugger) {
    return new EcsPanel(debugger);
}

} // namespace muster::editor
