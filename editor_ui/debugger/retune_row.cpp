#include "editor_ui/debugger/retune_row.h"

#include "editor_ui/panels/controls.h"
#include "editor_ui/panels/field_editor.h"
#include "editor_ui/panels/team_box.h"
#include "editor_ui/panels/text.h"
#include "editor_ui/panels/value_text.h"

#include <QAbstractItemView>
#include <QBoxLayout>
#include <QComboBox>
#include <QCompleter>

namespace muster::editor {

RetuneRow::RetuneRow(const Purpose& purpose, std::function<void(const Retuning&)> apply)
    : apply_(std::move(apply)),
      field_(new QComboBox),
      value_(new QComboBox),
      team_(new TeamBox(tr("All teams"))) {
    for (const Property& each : propertiesOf(schemaOf<Archetype>())) {
        // What an archetype inherits from cannot change in a run.
        if (each.field().kind != FieldKind::ArchetypeName) {
            field_->addItem(toQString(each.path()));
        }
    }
    for (QComboBox* box : {field_, value_}) {
        box->setEditable(true);
        box->setInsertPolicy(QComboBox::NoInsert);
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    }
    field_->setObjectName(purpose.name + "Field");
    field_->completer()->setFilterMode(Qt::MatchContains);
    field_->completer()->setCompletionMode(QCompleter::PopupCompletion);
    // The lists are as wide as their longest path, however narrow the box is.
    const int listWidth =
        field_->view()->sizeHintForColumn(0) + style()->pixelMetric(QStyle::PM_ScrollBarExtent);
    field_->view()->setMinimumWidth(listWidth);
    field_->completer()->popup()->setMinimumWidth(listWidth);
    field_->setCurrentText("move.speed");
    value_->setObjectName(purpose.name + "Value");
    team_->setObjectName(purpose.name + "FieldTeam");
    team_->setToolTip(tr("Whose agents get the value"));
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(4);
    row->addWidget(field_, 5);
    row->addWidget(value_, 3);
    row->addWidget(team_);
    row->addWidget(panelButton(purpose.icon, purpose.title, purpose.help, [this] { this->apply(); }));
    connect(field_, &QComboBox::currentTextChanged, this, &RetuneRow::showValue);
    connect(team_, &TeamBox::chosen, this, &RetuneRow::showValue);
    connect(team_, &TeamBox::refused, this, &RetuneRow::refused);
    connect(value_->lineEdit(), &QLineEdit::returnPressed, this, &RetuneRow::apply);
}

void RetuneRow::follow(const Frame& frame, std::optional<ArchetypeId> archetype) {
    setEnabled(archetype.has_value());
    team_->offer(frame.teams(), teamsIn(frame));
    const bool changed = frame.archetypes.tuned != archetypes_.tuned || archetype != archetype_;
    // A game may change fields in every tick, which must not wipe what is being typed.
    const bool isBeingTyped = value_->hasFocus() && archetype == archetype_;
    archetypes_ = frame.archetypes;
    archetype_ = archetype;
    if (changed && !isBeingTyped) {
        showValue();
    }
}

std::optional<Property> RetuneRow::property() const {
    return field_->findText(field_->currentText()) < 0
               ? std::nullopt
               : findProperty(schemaOf<Archetype>(), field_->currentText().toStdString());
}

void RetuneRow::showValue() {
    value_->clear();
    if (const std::optional<Property> chosen = property(); chosen && archetype_) {
        const Field& field = chosen->field();
        value_->addItems(namedValuesOf(field));
        value_->setCurrentText(valueText(field, chosen->get(archetypes_.of(*archetype_, team_->team()))));
        value_->lineEdit()->setCursorPosition(0);
        setToolTip(plainToolTip(toQString(chosen->path()) + '\n' + describeField(field)));
    }
}

void RetuneRow::apply() {
    const std::optional<Property> chosen = property();
    if (!chosen) {
        Q_EMIT refused(tr("Choose a field from the list."));
        return;
    }
    try {
        apply_({archetype_.value(), chosen->path(), valueFromText(chosen->field(), value_->currentText()),
                team_->team()});
        value_->clearFocus();
    } catch (const InputError& error) {
        Q_EMIT refused(toQString(error.what()));
    }
}

std::optional<ArchetypeId> archetypeToRetune(const Debugger& debugger, const Frame& frame) {
    const Selection& selection = debugger.document.selection();
    std::optional<ArchetypeId> archetype = selected<ArchetypeId>(selection);
    for (const ObjectId object : selection.ofKind(ObjectKind::Agent)) {
        if (const AgentPose* agent = frame.find(static_cast<AgentId>(object.index))) {
            archetype = agent->archetype;
            break;
        }
    }
    const bool isKnown = archetype && indexOf(*archetype) < frame.battle->scenario.archetypes.size();
    return debugger.run.isCurrent() && isKnown ? archetype : std::nullopt;
}

} // namespace muster::editor
