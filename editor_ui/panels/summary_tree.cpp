#include "editor_ui/panels/summary_tree.h"

#include "editor_ui/panels/controls.h"
#include "editor_ui/viewport/palette.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QKeyEvent>
#include <QPainter>
#include <QRegularExpression>
#include <QStyledItemDelegate>
#include <QTextLayout>

namespace muster::editor {
namespace {

constexpr int sectionIndent = 16;
constexpr int numberWidth = 22;
constexpr int sectionPadding = 5;

enum SummaryRole : std::uint16_t {
    /// A row's number, or an entry's group on the first line of that.
    MarginRole = Qt::UserRole,
    WasRole,
    LinkRole,
    /// From 0 to 1.
    EffectRole,
    BlamedRole,
    ProseRole,
};

/// Runs the summary on from a row's title, as one paragraph, so that all the rows fit on a small screen.
class SummaryDelegate final : public QStyledItemDelegate {
public:
    explicit SummaryDelegate(QTreeWidget* list) : QStyledItemDelegate(list), list_(list) {}

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        QTextLayout text;
        const int padding = index.parent().isValid() ? 1 : sectionPadding;
        return {0, layOut(text, option.font, index) + 2 * padding};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        const bool isSection = !index.parent().isValid();
        const QRect row(0, option.rect.top(), list_->viewport()->width(), option.rect.height());
        const QPoint corner(sectionIndent + numberWidth, row.top() + (isSection ? sectionPadding : 1));
        painter->save();
        if (!isSection) {
            painter->fillRect(row, palette::field);
        }
        if (option.state.testFlag(QStyle::State_HasFocus)) {
            painter->fillRect(row, palette::faded(palette::accent, 0.1F));
        }
        if (isSection) {
            painter->fillRect(row.left(), row.top(), row.width(), 1, palette::raised);
            painter->setPen(palette::accent);
            painter->drawText(QRect(sectionIndent, corner.y(), numberWidth - 6, row.height()), Qt::AlignRight,
                              index.data(MarginRole).toString());
            const double width = (row.width() - corner.x() - 8) * index.data(EffectRole).toDouble();
            painter->fillRect(QRectF(corner.x(), row.bottom() - 3, width, 3),
                              index.data(BlamedRole).toBool() ? palette::orange : palette::accent);
        } else {
            painter->setPen(palette::disabled);
            painter->drawText(QRect(0, corner.y(), corner.x() - 8, row.height()), Qt::AlignRight,
                              index.data(MarginRole).toString());
        }
        QTextLayout text;
        layOut(text, option.font, index);
        painter->setPen(palette::muted);
        text.draw(painter, corner);
        painter->restore();
    }

private:
    /// Returns the height.
    int layOut(QTextLayout& text, const QFont& font, const QModelIndex& index) const {
        const bool isSection = !index.parent().isValid();
        const QString title = index.data().toString();
        const int width = list_->viewport()->width() - sectionIndent - numberWidth - 8;
        text.setFont(font);
        const QString was = index.data(WasRole).toString();
        const QString lead = title + (isSection || index.data(ProseRole).toBool() ? "  " : "\t") +
                             (was.isEmpty() ? was : was + " \u2192 ");
        text.setText(lead + index.siblingAtColumn(1).data().toString());
        QTextOption options;
        options.setTabs({{static_cast<double>(width - 1), QTextOption::RightTab}});
        text.setTextOption(options);

        QTextCharFormat label;
        const QColor rowLabel = index.data(LinkRole).toBool() ? palette::accent : palette::muted;
        label.setForeground(isSection ? palette::text : rowLabel);
        label.setFontWeight(isSection ? QFont::Bold : QFont::Normal);
        QTextCharFormat value;
        const QColor rowValue = was.isEmpty() ? palette::text : palette::yellow;
        value.setForeground(isSection ? palette::muted : rowValue);
        text.setFormats({{0, static_cast<int>(title.size()), label},
                         {static_cast<int>(lead.size()), static_cast<int>(text.text().size()), value}});

        double height = 0;
        text.beginLayout();
        for (QTextLine line = text.createLine(); line.isValid(); line = text.createLine()) {
            line.setLineWidth(width);
            line.setPosition({0, height});
            height += line.height() + 1;
        }
        text.endLayout();
        return qCeil(height);
    }

    QTreeWidget* list_;
};

/// A line must not break between a number and its unit, or within a vector.
QString withNoBreakSpaces(QString text) {
    static const QRegularExpression gap(R"((?<=[\d)]) (?=(m|cm|mm|s|kg|HP)\b)|(?<=\d,) (?=-?\d))");
    return text.replace(gap, QChar(QChar::Nbsp));
}

} // namespace

SummaryTree::SummaryTree() {
    setColumnCount(2);
    hideColumn(1);
    setHeaderHidden(true);
    setIndentation(sectionIndent);
    setSelectionMode(NoSelection);
    setExpandsOnDoubleClick(false);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setItemDelegate(new SummaryDelegate(this));
    connect(this, &QTreeWidget::itemClicked, this, &SummaryTree::activate);
}

void SummaryTree::activate(QTreeWidgetItem* item) {
    if (item->parent() == nullptr) {
        item->setExpanded(!item->isExpanded());
    } else if (const auto choose = rows_.at(indexOfTopLevelItem(item->parent()))
                                       .entries.at(item->parent()->indexOfChild(item))
                                       .choose) {
        choose();
    }
}

void SummaryTree::link(Entry& entry, AgentId agent) {
    entry.isLink = true;
    entry.help = tr("Click to select this agent");
    entry.choose = [this, agent] { Q_EMIT agentChosen(agent); };
}

void SummaryTree::setRows(std::vector<Row> rows) {
    rows_ = std::move(rows);
    // One layout at the end, and none for each changed text.
    scheduleDelayedItemsLayout();
    resizeChildren(*invisibleRootItem(), rows_.size());
    for (int index = 0; const Row& row : rows_) {
        QTreeWidgetItem& item = *topLevelItem(index++);
        item.setText(0, row.title);
        item.setText(1, withNoBreakSpaces(row.summary));
        item.setToolTip(0, row.help);
        item.setData(0, MarginRole, row.number);
        item.setData(0, EffectRole, row.effect);
        item.setData(0, BlamedRole, row.isBlamed);
        resizeChildren(item, row.entries.size());
        for (int place = 0; const Entry& entry : row.entries) {
            QTreeWidgetItem& line = *item.child(place);
            line.setText(0, entry.label);
            line.setText(1, withNoBreakSpaces(entry.text));
            line.setToolTip(0, entry.help);
            line.setData(0, MarginRole,
                         place > 0 && row.entries[place - 1].group == entry.group ? QString() : entry.group);
            line.setData(0, WasRole, withNoBreakSpaces(entry.was));
            line.setData(0, LinkRole, entry.isLink);
            line.setData(0, ProseRole, entry.isProse);
            ++place;
        }
    }
}

void SummaryTree::resizeEvent(QResizeEvent* event) {
    QTreeWidget::resizeEvent(event);
    scheduleDelayedItemsLayout();
}

void SummaryTree::keyPressEvent(QKeyEvent* event) {
    if (event->matches(QKeySequence::Copy) && currentItem() != nullptr) {
        QGuiApplication::clipboard()->setText(currentItem()->text(0) + ": " + currentItem()->text(1));
    } else if ((event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) &&
               currentItem() != nullptr) {
        activate(currentItem());
    } else {
        QTreeWidget::keyPressEvent(event);
    }
}

} // namespace muster::editor
