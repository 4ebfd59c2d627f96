#include "editor_ui/panels/section_list.h"

#include "core/scenario/property.h"
#include "editor_ui/panels/text.h"
#include "editor_ui/panels/value_text.h"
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

enum SectionRole : std::uint16_t {
    /// "out", "in" or "set", on the first line of each.
    GroupRole = Qt::UserRole,
    WasRole,
    LinkRole,
    /// From 0 to 1.
    EffectRole,
    BlamedRole,
};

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
            const double width = (row.width() - corner.x() - 8) * index.data(EffectRole).toDouble();
            painter->fillRect(QRectF(corner.x(), row.bottom() - 3, width, 3),
                              index.data(BlamedRole).toBool() ? palette::orange : palette::accent);
        } else {
            painter->setPen(palette::disabled);
            painter->drawText(QRect(0, corner.y(), corner.x() - 8, row.height()), Qt::AlignRight,
                              index.data(GroupRole).toString());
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
        const QString lead = title + (isSection ? "  " : "\t") + (was.isEmpty() ? was : was + " \u2192 ");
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

void resizeChildren(QTreeWidgetItem& parent, std::size_t count) {
    while (std::cmp_less(parent.childCount(), count)) {
        parent.addChild(new QTreeWidgetItem);
    }
    while (std::cmp_greater(parent.childCount(), count)) {
        delete parent.takeChild(parent.childCount() - 1);
    }
}

/// A line must not break between a number and its unit, or within a vector.
QString unbroken(QString text) {
    static const QRegularExpression gap(R"((?<=[\d)]) (?=(m|cm|mm|s|kg)\b)|(?<=\d,) (?=-?\d))");
    return text.replace(gap, QChar(QChar::Nbsp));
}

/// Empty unless it had another value.
QString earlierText(const ExplainedValue& value, const ExplainedSection* before) {
    if (before == nullptr || value.agent) {
        return {};
    }
    const auto earlier = std::ranges::find(before->values, value.key, &ExplainedValue::key);
    if (earlier == before->values.end() || earlier->text() == value.text()) {
        return {};
    }
    ExplainedValue bare = *earlier;
    bare.unit = Unit::None;
    return toQString(bare.text());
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
    connect(this, &QTreeWidget::itemClicked, this, &SectionList::activate);
}

void SectionList::activate(QTreeWidgetItem* item) {
    if (item->parent() == nullptr) {
        item->setExpanded(!item->isExpanded());
    } else if (const auto choose = entries_.at(indexOfTopLevelItem(item->parent()))
                                       .at(item->parent()->indexOfChild(item))
                                       .choose) {
        choose();
    }
}

std::vector<SectionList::Entry> SectionList::valueEntries(const ExplainedSection& section,
                                                          const ExplainedSection* before) {
    std::vector<Entry> entries;
    for (const ExplainedValue& value : section.values) {
        Entry& entry =
            entries.emplace_back(Entry{value.isOutput ? tr("out") : tr("in"), toQString(value.label),
                                       toQString(value.text()), earlierText(value, before)});
        if (const std::optional<AgentId> agent = value.agent) {
            entry.isLink = true;
            entry.help = tr("Click to select this agent");
            entry.choose = [this, agent] { Q_EMIT agentChosen(*agent); };
        } else if (!value.numbers().empty()) {
            const QString unit = toQString(symbolOf(value.unit));
            entry.help = tr("Click to plot it over time");
            entry.choose = [this, id = ValueId{static_cast<Section>(section.number - 1), value.key},
                            title = unit.isEmpty() ? entry.label : entry.label + ", " + unit] {
                Q_EMIT valueChosen(id, title);
            };
        }
    }
    std::ranges::stable_partition(entries, [](const Entry& entry) { return entry.group == tr("out"); });
    return entries;
}

void SectionList::showExplanation(const Explanation& explanation, const std::optional<Explanation>& before,
                                  ArchetypeId id, const Archetype& archetype) {
    static const std::vector<Property> properties = propertiesOf(schemaOf<Archetype>());
    // One layout at the end, and none for each changed text.
    scheduleDelayedItemsLayout();
    resizeChildren(*invisibleRootItem(), explanation.sections.size());
    const double fullBar =
        std::max({archetype.move.speed, 0.1,
                  std::ranges::max(explanation.sections, {}, &ExplainedSection::effect).effect});
    for (int number = 0; const ExplainedSection& section : explanation.sections) {
        QTreeWidgetItem& item = *topLevelItem(number);
        item.setText(0, toQString(section.name));
        item.setText(1, unbroken(toQString(section.summary)));
        item.setData(0, EffectRole, section.effect / fullBar);
        item.setData(0, BlamedRole, explanation.blamed == static_cast<Section>(number));
        item.setToolTip(0, tr("It changed the velocity by %1 m/s").arg(section.effect, 0, 'f', 2));

        std::vector<Entry>& entries = entries_.at(number);
        entries = valueEntries(section, before ? &before->sections.at(number) : nullptr);
        for (const Property& property : properties) {
            if (std::ranges::count(section.settings, property.path()) > 0) {
                const QString path = toQString(property.path());
                entries.push_back({tr("set"),
                                   path,
                                   valueText(property.field(), property.get(archetype)),
                                   {},
                                   tr("%1\nClick to edit it").arg(toQString(property.field().help)),
                                   true,
                                   [this, id, path] { Q_EMIT settingChosen(id, path); }});
            }
        }
        resizeChildren(item, entries.size());
        for (int row = 0; const Entry& entry : entries) {
            QTreeWidgetItem& line = *item.child(row);
            line.setText(0, entry.label);
            line.setText(1, unbroken(entry.text));
            line.setToolTip(0, entry.help);
            line.setData(0, GroupRole,
                         row > 0 && entries[row - 1].group == entry.group ? QString() : entry.group);
            line.setData(0, WasRole, unbroken(entry.was));
            line.setData(0, LinkRole, entry.isLink);
            ++row;
        }
        ++number;
    }
}

void SectionList::resizeEvent(QResizeEvent* event) {
    QTreeWidget::resizeEvent(event);
    scheduleDelayedItemsLayout();
}

void SectionList::keyPressEvent(QKeyEvent* event) {
    if (event->matches(QKeySequence::Copy) && currentItem() != nullptr) {
        QGuiApplication::clipboard()->setText(currentItem()->text(0) + ": " + currentItem()->text(1));
    } else if (event->key() == Qt::Key_Return && currentItem() != nullptr) {
        activate(currentItem());
    } else {
        QTreeWidget::keyPressEvent(event);
    }
}

} // namespace muster::editor
