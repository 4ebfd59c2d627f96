#include "editor_ui/panels/property_form.h"

#include "editor_ui/panels/diagrams.h"
#include "editor_ui/panels/icons.h"
#include "editor_ui/panels/text.h"
#include "editor_ui/panels/value_box.h"

#include <QCheckBox>
#include <QLabel>
#include <QPointer>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTimer>
#include <QToolButton>

namespace muster::editor {
namespace {

QToolButton* smallButton(const char* picture, const QString& name, const QString& help) {
    auto* button = new QToolButton;
    button->setObjectName(name);
    button->setIcon(icon(picture, palette::muted));
    button->setIconSize({12, 12});
    button->setFixedSize(18, 20);
    button->setToolTip(help);
    button->setFocusPolicy(Qt::NoFocus);
    return button;
}

QString labelOf(const Field& field) {
    const bool unitIsElsewhere = field.kind != FieldKind::Point || field.length.most < 3;
    static const QRegularExpression digit(R"((\d))");
    static const QRegularExpression acronym(R"(\b[Ll]od\b)");
    return toQString(field.label()).replace(digit, R"( \1)").replace(acronym, "LOD") +
           (unitIsElsewhere ? "" : ", " + toQString(symbolOf(field.unit)));
}

/// A group that needs a file is made by choosing one.
const Field* requiredFileOf(const Field& group) {
    const auto found = std::ranges::find(group.group->fields, FieldKind::File, &Field::kind);
    return found != group.group->fields.end() && found->isRequired ? &*found : nullptr;
}

} // namespace

PropertyForm::PropertyForm(Document& document, ObjectKind kind) : document_(&document), kind_(kind) {
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

void PropertyForm::showObjects(ObjectSet objects) {
    objects_ = std::move(objects);
    if (lines_.empty() || std::ranges::any_of(lengths_, [&](const auto& list) {
            return list.first.valueIn(firstStruct()) != list.second;
        })) {
        build();
    }
    for (const Line& line : lines_) {
        line.errorLabel->hide();
        if (line.refresh) {
            line.refresh();
        }
    }
    arrange();
}

void PropertyForm::build() {
    const int scrolled = verticalScrollBar()->value();
    if (QWidget* old = takeWidget()) {
        // Deferred, since a click on one of these widgets may have caused the rebuild.
        old->hide();
        old->deleteLater();
    }
    lines_.clear();
    lengths_.clear();
    auto* page = new QWidget;
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins(6, 0, 4, 6);
    column->setSpacing(3);
    addFields(schemaOfKind(kind_), {}, 0, nullptr);
    for (const Line& line : lines_) {
        column->addWidget(line.widget);
    }
    noMatch_ = hintLabel(tr("No field matches the search."));
    noMatch_->setObjectName("noFieldFound");
    column->addWidget(noMatch_);
    column->addStretch();
    setWidget(page);
    verticalScrollBar()->setValue(scrolled);
}

void PropertyForm::addFields(const Schema& schema, const FieldChain& holder, std::size_t item, Line* parent) {
    // Values come first, since a value listed after a group would look like part of it.
    for (const Field& field : schema.fields) {
        if (field.group == nullptr) {
            addValue(parent, holder.into(field, item));
        }
    }
    // Whether an archetype is a structure decides which of its other groups matter, so that comes next.
    const Field* structure = &schema == &schemaOf<Archetype>() ? schema.find("structure") : nullptr;
    if (structure != nullptr) {
        addGroup(parent, holder.into(*structure, item));
    }
    for (const Field& field : schema.fields) {
        if (field.group != nullptr && !holdsObjects(field) && &field != structure) {
            field.kind == FieldKind::Group ? addGroup(parent, holder.into(field, item))
                                           : addList(parent, holder.into(field, item));
        }
    }
}

PropertyForm::Line& PropertyForm::addLine(Line* parent, const QString& path) {
    Line& line = lines_.emplace_back(Line{new QWidget, new QHBoxLayout, parent, path});
    line.errorLabel = plainLabel({}, TextRole::Warning);
    line.errorLabel->setObjectName(path + " error");
    line.errorLabel->setWordWrap(true);
    line.row->setSpacing(2);
    auto* column = new QVBoxLayout(line.widget);
    column->setContentsMargins(parent != nullptr ? 8 : 0, 0, 0, 0);
    column->setSpacing(2);
    column->addLayout(line.row);
    column->addWidget(line.errorLabel);
    return line;
}

Commit PropertyForm::committer(const Line& line, const FieldChain& chain, const QString& title) {
    return [this, chain, title, errorLabel = QPointer(line.errorLabel)](const FieldChange& change) {
        try {
            errorLabel->hide();
            document_->edit(title.arg(toQString(chain.path())),
                            [&](Draft& draft) { change(draft, objects_, chain); });
        } catch (const InputError& error) {
            const Problem& problem = error.problems().front();
            const bool isElsewhere = !problem.place.empty() && !problem.place.ends_with(chain.field->name);
            // Typed text stays, so that it can be corrected. A check box or a choice shows the real value
            // again.
            if (auto* typed = qobject_cast<QLineEdit*>(focusWidget()); typed == nullptr) {
                showObjects(objects_);
            } else if (typed->hasFocus() && errorLabel->parentWidget()->isAncestorOf(typed)) {
                QTimer::singleShot(0, typed, qOverload<>(&QWidget::setFocus));
            }
            errorLabel->setText(
                tr("Not applied: %1.").arg(toQString(isElsewhere ? toString(problem) : problem.cause)));
            errorLabel->show();
        }
    };
}

void PropertyForm::addValue(Line* parent, const FieldChain& chain) {
    const Field& field = *chain.field;
    Line& line = addLine(parent, toQString(chain.path()));
    QLabel* label = plainLabel(labelOf(field));
    const FieldEditor editor = makeFieldEditor(field, *document_, committer(line, chain, tr("Set %1")));
    editor.widget->setObjectName(line.path);
    line.editor = editor.widget;
    editor.widget->setAccessibleName(label->text());
    for (QWidget* widget : {static_cast<QWidget*>(label), editor.widget}) {
        widget->setToolTip(plainToolTip(line.path + '\n' + describeField(field)));
        widget->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    }
    QToolButton* reset =
        smallButton("undo", line.path + " reset", tr("Reset to the parent's value, or to the default"));
    QSizePolicy keepsRoom = reset->sizePolicy();
    keepsRoom.setRetainSizeWhenHidden(true);
    reset->setSizePolicy(keepsRoom);
    connect(reset, &QToolButton::clicked, this,
            [commit = committer(line, chain, tr("Reset %1"))] { commit(resetField); });
    const bool isWide =
        field.kind == FieldKind::Point || field.kind == FieldKind::Corners || field.kind == FieldKind::File;
    line.row->addWidget(label, isWide ? 5 : 8);
    line.row->addWidget(editor.widget, isWide ? 11 : 8);
    line.row->addWidget(reset);
    line.words = line.path + ' ' + label->text() + ' ' + toQString(field.help);
    line.refresh = [=, this] {
        const Scenario& scenario = document_->scenario();
        const std::optional<Value> value = sharedValue(scenario, objects_, chain);
        editor.show(value);
        const bool overridden =
            value ? isOverridden(scenario, *objects_.begin(), chain) : !chain.field->isRequired;
        reset->setVisible(overridden);
        QPalette colours = label->palette();
        colours.setColor(QPalette::WindowText,
                         overridden || chain.field->isRequired ? palette::white : palette::muted);
        label->setPalette(colours);
    };
}

PropertyForm::Line& PropertyForm::addHeading(Line* parent, const FieldChain& chain) {
    Line& line = addLine(parent, toQString(chain.path()));
    auto* header = new QToolButton;
    header->setObjectName(parent == nullptr ? "groupHeader" : "innerHeader");
    header->setText(labelOf(*chain.field));
    header->setToolTip(plainToolTip(toQString(chain.field->help)));
    header->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    header->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    header->setIconSize({12, 12});
    header->setFocusPolicy(Qt::TabFocus);
    connect(header, &QToolButton::clicked, this, [this, &line] {
        folds_[line.path] = !isFolded(line);
        arrange();
    });
    line.row->addWidget(header);
    return line;
}

void PropertyForm::addGroup(Line* parent, const FieldChain& chain) {
    Line& line = addHeading(parent, chain);
    if (chain.field->isOptional) {
        auto* present = new QCheckBox;
        present->setObjectName(line.path);
        line.editor = present;
        present->setToolTip(plainToolTip(toQString(chain.field->help)));
        connect(present, &QCheckBox::clicked, this,
                [=, this, commit = committer(line, chain, tr("Switch %1"))](bool on) {
                    folds_[toQString(chain.path())] = false;
                    const Field* needed = on ? requiredFileOf(*chain.field) : nullptr;
                    const std::optional<FilePath> file =
                        needed != nullptr ? chooseFile(*this, *needed) : std::nullopt;
                    if (needed != nullptr && !file) {
                        present->setChecked(false);
                        return;
                    }
                    commit([&](Draft& draft, const ObjectSet& objects, const FieldChain& group) {
                        file ? setField(draft, objects, group.into(*needed), *file)
                             : setPresent(draft, objects, group, on);
                    });
                });
        line.row->addWidget(present);
        line.refresh = [this, &line, chain, present] {
            const std::optional<Value> count = sharedValue(document_->scenario(), objects_, chain);
            present->setChecked(count == Value(std::int64_t{1}));
            present->setText(count ? QString() : tr("mixed"));
            line.isAbsent = count && !present->isChecked();
        };
    }
    addDiagram(line);
    addFields(*chain.field->group, chain, 0, &line);
}

void PropertyForm::addDiagram(Line& group) {
    Diagram* diagram = kind_ == ObjectKind::Archetype ? diagramFor(group.path) : nullptr;
    if (diagram == nullptr) {
        return;
    }
    Line& line = addLine(&group, group.path + " diagram");
    diagram->setObjectName(line.path);
    line.editor = diagram;
    diagram->commit = committer(line, chainTo(schemaOfKind(kind_), group.path.toStdString()), tr("Set %1"));
    line.row->addWidget(diagram);
    line.words = group.path;
    line.refresh = [this, diagram] {
        diagram->showArchetype(document_->scenario().archetypes[objects_.begin()->index]);
    };
}

void PropertyForm::addList(Line* parent, const FieldChain& chain) {
    Line& line = addHeading(parent, chain);
    QToolButton* add = smallButton("add", line.path, tr("Add one"));
    connect(add, &QToolButton::clicked, this,
            [this, path = line.path, commit = committer(line, chain, tr("Add to %1"))] {
                folds_[path] = false;
                commit(muster::addItem);
            });
    line.row->addWidget(add);
    // An empty list has no fields to be found by.
    line.words = line.path + ' ' + toQString(chain.field->help);
    const Value length = lengths_.emplace_back(chain, chain.valueIn(firstStruct())).second;
    for (std::int64_t item = 0; length.index() != 0 && item < std::get<std::int64_t>(length); ++item) {
        addItem(line, chain, item);
    }
}

void PropertyForm::addItem(Line& list, const FieldChain& chain, std::size_t item) {
    Line& line = addLine(&list, QString("%1[%2]").arg(list.path).arg(item));
    if (chain.field->kind == FieldKind::NamedList) {
        auto* name = new ValueBox({});
        name->setObjectName(line.path + " name");
        name->setToolTip(tr("Its name. Whatever refers to it follows a change."));
        name->onTyped([=, commit = committer(line, chain, tr("Rename in %1"))] {
            commit([&](Draft& draft, const ObjectSet& objects, const FieldChain& named) {
                renameItem(draft, objects, named, item, name->text().trimmed().toStdString());
            });
        });
        line.row->addWidget(name);
        line.refresh = [=, this] {
            name->setText(
                toQString(chain.field->group->name(chain.field->item(chain.ownerIn(firstStruct()), item))));
        };
    } else {
        line.row->addWidget(plainLabel(tr("No. %1").arg(item + 1), TextRole::Title), 1);
    }
    QToolButton* remove = smallButton("cancel", line.path + " remove", tr("Remove this one"));
    connect(remove, &QToolButton::clicked, this,
            [item, commit = committer(line, chain, tr("Remove from %1"))] {
                commit([&](Draft& draft, const ObjectSet& objects, const FieldChain& from) {
                    removeItem(draft, objects, from, item);
                });
            });
    line.row->addWidget(remove);
    addFields(*chain.field->group, chain, item, &line);
}

bool PropertyForm::isFolded(const Line& heading) const {
    // An archetype has too many fields to show at once.
    static const QStringList essentials{"collider", "move", "health", "attack", "structure"};
    const bool isStructure = kind_ == ObjectKind::Archetype &&
                             exists(document_->scenario(), *objects_.begin()) &&
                             document_->scenario().archetypes[objects_.begin()->index].structure;
    const bool isEssential = essentials.contains(heading.path) && !(isStructure && heading.path == "move");
    const auto chosen = folds_.find(heading.path);
    // The outliner is the usual way to these.
    const bool isEditorInfo = heading.path == "editor" || heading.path == "agentSets";
    const bool startsFolded = kind_ == ObjectKind::Archetype ? !isEssential : isEditorInfo;
    return heading.isAbsent || (chosen != folds_.end() ? chosen->second : startsFolded);
}

void PropertyForm::filter(const QString& words) {
    words_ = words.split(' ', Qt::SkipEmptyParts);
    if (!lines_.empty()) {
        arrange();
    }
}

void PropertyForm::arrange() {
    std::set<const Line*> found;
    for (const Line& line : lines_) {
        const auto has = [&](const QString& word) { return line.words.contains(word, Qt::CaseInsensitive); };
        for (const Line* up = &line; up != nullptr && !words_.empty() && std::ranges::all_of(words_, has);
             up = up->parent) {
            found.insert(up);
        }
    }
    noMatch_->setVisible(!words_.empty() && found.empty());
    for (const Line& line : lines_) {
        const bool inOpen =
            line.parent == nullptr || (!line.parent->widget->isHidden() && !isFolded(*line.parent));
        line.widget->setVisible(words_.empty() ? inOpen : found.contains(&line));
        if (auto* header = qobject_cast<QToolButton*>(line.row->itemAt(0)->widget())) {
            header->setIcon(icon(isFolded(line) && words_.empty() ? "chevron_right" : "chevron_down",
                                 line.isAbsent ? palette::disabled : palette::muted));
        }
    }
}

void PropertyForm::showField(const QString& path) {
    const auto line = std::ranges::find(lines_, path, &Line::path);
    if (line == lines_.end()) {
        return;
    }
    for (const Line* up = &*line; up != nullptr; up = up->parent) {
        folds_[up->path] = false;
    }
    arrange();
    if (line->editor != nullptr) {
        line->editor->setFocus();
    }
    // Once the lines that were unfolded have their places.
    QTimer::singleShot(0, line->widget, [this, widget = line->widget] { ensureWidgetVisible(widget); });
}

} // namespace muster::editor
