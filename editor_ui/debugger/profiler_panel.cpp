#include "editor_ui/debugger/profiler_panel.h"

#include "editor_ui/debugger/row_list.h"
#include "editor_ui/document/qt_strings.h"
#include "editor_ui/panels/number_text.h"

#include <QBoxLayout>

#include <numeric>

namespace muster::editor {
namespace {

/// The total, and then each timing, the slowest first.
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
                                  debugger.highlight)),
          sections_(new RowList("sectionCosts",
                                {{"Section", "The parts of the processors that move agents"},
                                 {"ms", "Summed over all threads", true},
                                 {"Share", "Of the move", true},
                                 {"", ""}},
                                debugger.highlight)) {
        auto* row = new QHBoxLayout(this);
        row->setContentsMargins({});
        for (RowList* list : {processors_, sections_}) {
            list->setHint(tr("Step forward: the first tick has no step to time."));
            row->addWidget(list, 1);
        }
    }

private:
    void requestExtras(FrameExtras& extras, bool inView) override { extras.profile = inView; }

    void display(const Frame& frame) override {
        processors_->setRows(costRows(frame.details.profile.processors));
        sections_->setRows(costRows(frame.details.profile.sections));
    }

    RowList* processors_;
    RowList* sections_;
};

} // namespace

DebugPanel* makeProfilerPanel(Debugger& debugger) {
    return new ProfilerPanel(debugger);
}

} // namespace muster::editor
