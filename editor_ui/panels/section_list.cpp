#include "editor_ui/panels/section_list.h"

#include "core/scenario/property.h"
#include "editor_ui/document/qt_strings.h"
#include "editor_ui/panels/value_text.h"

namespace muster::editor {
namespace {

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
}

std::vector<SectionList::Entry> SectionList::valueEntries(const ExplainedSection& section,
                                                          const ExplainedSection* before) {
    std::vector<Entry> entries;
    for (const ExplainedValue& value : section.values) {
        Entry& entry =
            entries.emplace_back(Entry{value.isOutput ? tr("out") : tr("in"), toQString(value.label),
                                       toQString(value.text()), earlierText(value, before)});
        if (value.agent) {
            link(entry, *value.agent);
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
    const double fullBar =
        std::max({archetype.move.speed, 0.1,
                  std::ranges::max(explanation.sections, {}, &ExplainedSection::effect).effect});
    std::vector<Row> rows;
    for (const ExplainedSection& section : explanation.sections) {
        const std::size_t index = rows.size();
        Row& row = rows.emplace_back(
            Row{.number = QString::number(section.number),
                .title = toQString(section.name),
                .summary = toQString(section.summary),
                .help = tr("It changed the velocity by %1 m/s").arg(section.effect, 0, 'f', 2),
                .effect = section.effect / fullBar,
                .isBlamed = explanation.blamed == static_cast<Section>(index),
                .entries = valueEntries(section, before ? &before->sections.at(index) : nullptr)});
        for (const Property& property : properties) {
            if (std::ranges::count(section.settings, property.path()) > 0) {
                const QString path = toQString(property.path());
                row.entries.push_back(
                    {.group = tr("set"),
                     .label = path,
                     .text = valueText(property.field(), property.get(archetype)),
                     .help = tr("%1\nClick to edit it").arg(toQString(property.field().help)),
                     .isLink = true,
                     .choose = [this, id, path] { Q_EMIT settingChosen(id, path); }});
            }
        }
    }
    setRows(std::move(rows));
}

} // namespace muster::editor
