#include "editor_ui/panels/fight_list.h"

#include "editor_ui/document/qt_strings.h"

#include <QResizeEvent>

namespace muster::editor {

FightList::FightList() {
    setObjectName("fight");
    for (const auto signal : {&QTreeView::expanded, &QTreeView::collapsed}) {
        connect(this, signal, this, [this] { askForHeight(heightOfRows()); });
    }
}

void FightList::showFight(AgentId agent, const FightExplanation& fight) {
    std::vector<Row> rows;
    for (const FightTopic& topic : fight.topics) {
        Row& row =
            rows.emplace_back(Row{.title = toQString(topic.name), .summary = toQString(topic.summary)});
        for (const FightLine& line : topic.lines) {
            Entry& entry = row.entries.emplace_back(
                Entry{.label = toQString(line.label), .text = toQString(line.text), .isProse = true});
            if (line.agent) {
                link(entry, *line.agent);
            }
        }
    }
    const bool isSameList = std::exchange(agent_, agent) == agent && std::ssize(rows) == topLevelItemCount();
    setRows(std::move(rows));
    askForHeight(std::max(heightOfRows(), isSameList ? tallest_ : 0));
}

void FightList::resizeEvent(QResizeEvent* event) {
    SummaryTree::resizeEvent(event);
    if (event->size().width() != event->oldSize().width()) {
        askForHeight(heightOfRows());
    }
}

int FightList::heightOfRows() const {
    int height = 2 * frameWidth();
    for (QModelIndex row = model()->index(0, 0); row.isValid(); row = indexBelow(row)) {
        height += sizeHintForIndex(row).height();
    }
    return height;
}

void FightList::askForHeight(int height) {
    if (std::exchange(tallest_, height) != height) {
        updateGeometry();
    }
}

} // namespace muster::editor
