#include "editor_ui/panels/section_list.h"

#include "editor_ui/panels/text.h"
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

/// Runs the summary on from the section's name, as one paragraph, so that all eleven fit on a small screen.
class SectionDelegate final : public QStyledItemDelegate {
public:
    explicit SectionDelegate(QTreeWidget* list) : QStyledItemDelegate(list), list_(list) {}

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
                              QString::number(index.row() + 1));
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
        text.setText(title + (isSection ? "  " : "\t") + index.siblingAtColumn(1).data().toString());
        QTextOption options;
        options.setTabs({{static_cast<double>(width - 1), QTextOption::RightTab}});
        text.setTextOption(options);

        QTextCharFormat bright;
        bright.setForeground(palette::text);
        bright.setFontWeight(isSection ? QFont::Bold : QFont::Normal);
        const auto split = static_cast<int>(title.size());
        text.setFormats(
            {{isSection ? 0 : split, isSection ? split : static_cast<int>(text.text().size()), bright}});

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

void resizeChildren(QTreeWidgetItem& parent, std::size_t count) {
    while (std::cmp_less(parent.childCount(), count)) {
        parent.addChild(new QTreeWidgetItem);
    }
    while (std::cmp_greater(parent.childCount(), count)) {
        delete parent.takeChild(parent.childCount() - 1);
    }
}

void setTexts(QTreeWidgetItem& item, const std::string& title, const std::string& text) {
    item.setText(0, toQString(title));
    // A line must not break between a number and its unit.
    static const QRegularExpression beforeUnit(R"((?<=\d) (?=(m|cm|mm|s|kg)\b))");
    item.setText(1, toQString(text).replace(beforeUnit, QChar(QChar::Nbsp)));
}

} // namespace

SectionList::SectionList() {
    setObjectName("sections");
    setColumnCount(2);
    hideColumn(1);
    setHeaderHidden(true);
    setIndentation(sectionIndent);
    setSelectionMode(NoSelection);
    setExpandsOnDoubleClick(false);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setItemDelegate(new SectionDelegate(this));
    connect(this, &QTreeWidget::itemClicked,
            [](QTreeWidgetItem* item) { item->setExpanded(!item->isExpanded()); });
}

void SectionList::showExplanation(const Explanation& explanation) {
    // One layout at the end, and none for each changed text.
    scheduleDelayedItemsLayout();
    resizeChildren(*invisibleRootItem(), explanation.sections.size());
    for (int number = 0; const ExplainedSection& section : explanation.sections) {
        QTreeWidgetItem& item = *topLevelItem(number++);
        setTexts(item, section.name, section.summary);
        resizeChildren(item, section.values.size());
        for (int row = 0; const ExplainedValue& value : section.values) {
            setTexts(*item.child(row++), value.label, value.text());
        }
    }
}

void SectionList::resizeEvent(QResizeEvent* event) {
    QTreeWidget::resizeEvent(event);
    scheduleDelayedItemsLayout();
}

void SectionList::keyPressEvent(QKeyEvent* event) {
    if (event->matches(QKeySequence::Copy) && currentItem() != nullptr) {
        QGuiApplication::clipboard()->setText(currentItem()->text(0) + ": " + currentItem()->text(1));
    } else {
        QTreeWidget::keyPressEvent(event);
    }
}

} // namespace muster::editor
