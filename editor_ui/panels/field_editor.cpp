#include "editor_ui/panels/field_editor.h"

#include "core/scenario/field_reader.h"
#include "editor_ui/document/qt_strings.h"
#include "editor_ui/panels/icons.h"
#include "editor_ui/panels/number_text.h"
#include "editor_ui/panels/team_box.h"
#include "editor_ui/panels/value_box.h"
#include "editor_ui/panels/value_text.h"

#include <QCheckBox>
#include <QColorDialog>
#include <QComboBox>
#include <QFileDialog>
#include <QMenu>

namespace muster::editor {
namespace {

using DisplayedValue = std::optional<Value>;

/// Scrolling the panel must not change the choice that passes under the pointer.
class ChoiceBox final : public QComboBox {
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

QString mixedText() {
    return QObject::tr("mixed");
}

QString absentText(const Field& field, const QString& usual) {
    return field.absentLabel.empty() ? usual : toQString(field.absentLabel);
}

template <typename Held>
const Held* heldIn(const DisplayedValue& shown) {
    return shown ? std::get_if<Held>(&*shown) : nullptr;
}

FieldChange settingTo(std::function<Value()> read) {
    return [read = std::move(read)](Draft& draft, const ObjectSet& objects, const FieldChain& chain) {
        setField(draft, objects, chain, read());
    };
}

FieldEditor switchEditor(const Commit& commit) {
    auto* box = new QCheckBox;
    QObject::connect(box, &QCheckBox::clicked,
                     [commit](bool on) { commit(settingTo([on] { return Value(on); })); });
    return {box, [box](const DisplayedValue& value) {
                box->setChecked(value == Value(true));
                box->setText(value ? QString() : mixedText());
            }};
}

/// `names` gives the choices as they are now. An optional field has "none" before them.
FieldEditor choiceEditor(const Field& field, std::function<QStringList()> names, const Commit& commit) {
    auto* box = new ChoiceBox;
    const int first = field.isOptional ? 1 : 0;
    QObject::connect(box, &QComboBox::activated, [commit, first](int index) {
        commit(settingTo([=] { return index < first ? Value() : Value(std::int64_t{index - first}); }));
    });
    return {box, [box, first, absent = absentText(field, QObject::tr("none")),
                  names = std::move(names)](const DisplayedValue& value) {
                box->clear();
                box->setPlaceholderText(value ? QObject::tr("not set") : mixedText());
                box->addItems(QStringList(first, absent) + names());
                const auto* index = heldIn<std::int64_t>(value);
                box->setCurrentIndex(index != nullptr ? static_cast<int>(*index) + first
                                                      : (value ? first : 0) - 1);
            }};
}

ValueBox* valueBox(Unit unit, std::function<void(ValueBox&)> typed) {
    auto* box = new ValueBox(toQString(symbolOf(unit)));
    box->setMaxLength(std::numeric_limits<int>::max());
    box->onTyped([box, typed = std::move(typed)] { typed(*box); });
    return box;
}

void showIn(ValueBox& box, const DisplayedValue& value, const QString& text, const QString& placeholder) {
    box.setText(text);
    box.setCursorPosition(0);
    box.setPlaceholderText(value ? placeholder : mixedText());
}

/// A box for each of `names`. A point's height may be left empty.
FieldEditor numbersEditor(const Field& field, const QStringList& names, const Commit& commit) {
    auto* row = new QWidget;
    auto* layout = new QGridLayout(row);
    layout->setContentsMargins({});
    layout->setSpacing(3);
    const auto isMixed = std::make_shared<bool>();
    const auto boxes = std::make_shared<std::vector<ValueBox*>>();
    const auto readAll = [boxes, &field] {
        QStringList texts;
        for (const QLineEdit* box : *boxes) {
            texts.append(box->text().trimmed());
        }
        if (field.kind == FieldKind::Point && std::cmp_greater(texts.size(), field.length.least) &&
            texts.back().isEmpty()) {
            texts.removeLast();
        }
        return numbersFromText(field, texts);
    };
    const int across = names.size() == 4 ? 2 : 3;
    for (int index = 0; index < names.size(); ++index) {
        // Three coordinates need all the room there is, and the label has their unit.
        boxes->push_back(valueBox(names.size() == 3 ? Unit::None : field.unit, [=](ValueBox& box) {
            const auto setOne = [&](Draft& draft, const ObjectSet& objects, const FieldChain& chain) {
                setNumber(draft, objects, chain, index, parseNumber(box.text()));
            };
            commit(*isMixed && names.size() > 1 ? FieldChange(setOne) : settingTo(readAll));
        }));
        layout->addWidget(boxes->back(), index / across, index % across);
    }
    row->setFocusProxy(boxes->front());
    return {row, [=](const DisplayedValue& value) {
                *isMixed = !value;
                const QStringList texts = numbersAsText(value.value_or(Value()));
                for (int index = 0; index < names.size(); ++index) {
                    showIn(*boxes->at(index), value, texts.value(index), names[index]);
                }
            }};
}

FieldEditor listEditor(const Field& field, const Commit& commit) {
    ValueBox* box = valueBox(field.unit, [commit, &field](ValueBox& typed) {
        commit(settingTo([&] { return numbersFromText(field, splitNumbers(field, typed.text())); }));
    });
    const bool ofPoints = field.kind == FieldKind::Corners;
    return {box, [box, ofPoints](const DisplayedValue& value) {
                showIn(*box, value, numbersAsText(value.value_or(Value())).join(ofPoints ? "; " : ", "),
                       ofPoints ? "x y; x y" : QObject::tr("none"));
            }};
}

FieldEditor namesEditor(const Field& field, const Commit& commit) {
    ValueBox* box = valueBox(Unit::None, [commit, &field](ValueBox& typed) {
        commit(settingTo([&] { return valueFromText(field, typed.text()); }));
    });
    return {box, [box, &field](const DisplayedValue& value) {
                showIn(*box, value, value && *value != Value() ? valueText(field, *value) : QString(),
                       field.kind == FieldKind::NameList ? QObject::tr("name, name")
                                                         : QObject::tr("tag: 2, tag: 0.5"));
            }};
}

FieldEditor textEditor(const Field& field, const Scenario& scenario, const Commit& commit) {
    const auto setText = [commit, &field](const QString& text) {
        commit(settingTo(
            [&] { return field.isOptional && text.isEmpty() ? Value() : Value(text.toStdString()); }));
    };
    ValueBox* box = valueBox(Unit::None, [setText](ValueBox& typed) { setText(typed.text().trimmed()); });
    if (namesFor(scenario, field)) {
        QAction* choose = box->addAction(icon("chevron_down", palette::muted), QLineEdit::TrailingPosition);
        QObject::connect(choose, &QAction::triggered, box, [box, setText, &field, &scenario] {
            QMenu menu;
            for (const std::string& name : namesFor(scenario, field).value_or(FieldPaths())) {
                menu.addAction(toQString(name).replace('&', "&&"), [=] { setText(toQString(name)); });
            }
            if (menu.isEmpty()) {
                menu.addAction(QObject::tr("There are none yet"))->setEnabled(false);
            }
            menu.exec(box->mapToGlobal(box->rect().bottomLeft()));
        });
    }
    return {box, [box](const DisplayedValue& value) {
                const auto* text = heldIn<std::string>(value);
                showIn(*box, value, text != nullptr ? toQString(*text) : QString(), QObject::tr("not set"));
            }};
}

/// It is typed, or picked after a click on its swatch.
FieldEditor colourEditor(const Field& field, const Scenario& scenario, const Commit& commit) {
    const FieldEditor text = textEditor(field, scenario, commit);
    auto* box = qobject_cast<QLineEdit*>(text.widget);
    QAction* swatch = box->addAction(QIcon(), QLineEdit::LeadingPosition);
    swatch->setToolTip(QObject::tr("Pick a colour"));
    QObject::connect(swatch, &QAction::triggered, box, [box, commit] {
        const QColor current = QColor::fromString(box->text());
        const QColor picked = QColorDialog::getColor(current.isValid() ? current : palette::blue,
                                                     box->window(), QObject::tr("Team colour"));
        if (picked.isValid()) {
            commit(settingTo([&] { return picked.name().toStdString(); }));
        }
    });
    return {box, [box, swatch, showText = text.show](const DisplayedValue& value) {
                showText(value);
                const QColor colour = QColor::fromString(box->text());
                swatch->setIcon(colour.isValid() ? icon("swatch", colour) : icon("paint", palette::muted));
            }};
}

FieldEditor teamEditor(const Field& field, const Scenario& scenario, const Commit& commit) {
    auto* box = new TeamBox(field.isOptional ? absentText(field, QObject::tr("not set")) : QString());
    box->lineEdit()->setPlaceholderText(mixedText());
    QObject::connect(box, &TeamBox::chosen, [box, commit] {
        commit(
            settingTo([team = box->team()] { return team ? Value(std::int64_t{indexOf(*team)}) : Value(); }));
    });
    QObject::connect(box, &TeamBox::refused, [commit](const QString& reason) {
        commit(settingTo([&]() -> Value { throw InputError({}, {}, reason.toStdString()); }));
    });
    return {box, [box, &scenario](const DisplayedValue& value) {
                const auto* number = heldIn<std::int64_t>(value);
                box->offer(scenario.teams, teamsToOffer(scenario));
                box->setTeam(number != nullptr ? std::optional(static_cast<TeamId>(*number)) : std::nullopt);
                box->setCurrentIndex(value ? std::max(box->currentIndex(), 0) : -1);
            }};
}

FieldEditor fileEditor(const Field& field, const Document& document, const Commit& commit) {
    ValueBox* box = valueBox(Unit::None, [commit, &document](ValueBox& typed) {
        const FieldReader reader(scenarioFolderOf(document.origin().file));
        // The box shows the whole path, so one that is typed whole is still saved as a relative one.
        commit(
            settingTo([&] { return FilePath{reader.resolve(typed.text().trimmed().toStdString()).path}; }));
    });
    QObject::connect(box->addAction(icon("open", palette::muted), QLineEdit::TrailingPosition),
                     &QAction::triggered, box, [box, commit, &field] {
                         if (const std::optional<FilePath> file = chooseFile(*box, field)) {
                             commit(settingTo([&] { return *file; }));
                         }
                     });
    return {box, [box](const DisplayedValue& value) {
                const auto* file = heldIn<FilePath>(value);
                showIn(*box, value, file != nullptr ? fromPath(file->path) : QString(),
                       QObject::tr("not set"));
                box->end(false);
            }};
}

} // namespace

FieldEditor makeFieldEditor(const Field& field, const Document& document, const Commit& commit) {
    const Scenario& scenario = document.scenario();
    const Schema& teamSpec = *schemaOf<Scenario>().find("teams")->group;
    if (&field == teamSpec.find("color")) {
        return colourEditor(field, scenario, commit);
    }
    if (field.name == "team" && field.kind == FieldKind::Integer && &field != teamSpec.find("team")) {
        return teamEditor(field, scenario, commit);
    }
    switch (field.kind) {
    case FieldKind::Bool:
        return switchEditor(commit);
    case FieldKind::Choice:
        return choiceEditor(field, [&field] { return toQStringList(field.choices); }, commit);
    case FieldKind::ArchetypeName:
        return choiceEditor(field, [&scenario] { return listedNames(scenario.archetypes); }, commit);
    case FieldKind::Integer:
    case FieldKind::Real:
        return numbersEditor(field, {absentText(field, QObject::tr("not set"))}, commit);
    case FieldKind::Interval:
        return numbersEditor(field, {QObject::tr("low"), QObject::tr("high")}, commit);
    case FieldKind::Point:
        return numbersEditor(field, QStringList{"x", "y", "z"}.first(field.length.most > 2 ? 3 : 2), commit);
    case FieldKind::Bounds:
        return numbersEditor(
            field, {QObject::tr("west"), QObject::tr("south"), QObject::tr("east"), QObject::tr("north")},
            commit);
    case FieldKind::Text:
        return textEditor(field, scenario, commit);
    case FieldKind::File:
        return fileEditor(field, document, commit);
    case FieldKind::Integers:
    case FieldKind::Corners:
        return listEditor(field, commit);
    case FieldKind::NameList:
    case FieldKind::FactorMap:
        return namesEditor(field, commit);
    case FieldKind::Group:
    case FieldKind::List:
    case FieldKind::NamedList:
        break;
    }
    throw std::logic_error("a group or a list has no value to edit");
}

QString describeField(const Field& field) {
    QStringList lines{toQString(field.help)};
    const QString unit = toQString(symbolOf(field.unit));
    if (field.kind == FieldKind::Choice) {
        if (const auto* index = std::get_if<std::int64_t>(&field.defaultValue)) {
            lines.append(QObject::tr("Default: %1").arg(toQString(field.choices.at(*index))));
        }
    } else if (field.range != Interval()) {
        lines.append(QObject::tr("Range: %1 to %2 %3")
                         .arg(formatNumber(field.range.low), formatNumber(field.range.high), unit));
        if (const QStringList numbers = numbersAsText(field.defaultValue);
            !numbers.empty() && !field.isRequired) {
            lines.append(QObject::tr("Default: %1 %2").arg(numbers.join(", "), unit));
        }
    }
    return lines.join('\n');
}

std::optional<FilePath> chooseFile(QWidget& parent, const Field& field) {
    const QString name = QFileDialog::getOpenFileName(&parent, toQString(field.help));
    return name.isEmpty() ? std::nullopt
                          : std::optional(FilePath{QFileInfo(name).filesystemAbsoluteFilePath()});
}

} // namespace muster::editor
