#include "editor_ui/debugger/retune_row.h"

#include "editor_ui/debugger/debug_panel.h"
#include "editor_ui/panels/field_editor.h"
#include "editor_ui/panels/text.h"
#include "editor_ui/panels/value_box.h"
#include "editor_ui/panels/value_text.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QCompleter>

namespace muster::editor {
namespace {

QStringList choicesOf(const Field& field) {
    QStringList choices = field.kind == FieldKind::Bool ? QStringList{"no", "yes"} : QStringList();
    std::ranges::transform(field.choices, std::back_inserter(choices), toQString);
    return choices;
}

/// Throws InputError.
Value typedValue(const Field& field, QString text) {
    if (const QStringList choices = choicesOf(field); !choices.empty()) {
        const std::int64_t index = choices.indexOf(text.trimmed());
        if (index < 0) {
            throw InputError({}, {}, "expected one of: " + choices.join(", ").toStdString());
        }
        return field.kind == FieldKind::Bool ? Value(index == 1) : Value(index);
    }
    if (const QString symbol = toQString(symbolOf(field.unit)); text.endsWith(symbol)) {
        text.chop(symbol.size());
    }
    const double number = parseNumber(text);
    if (field.kind == FieldKind::Real) {
        return number;
    }
    if (number != std::floor(number) || std::abs(number) > 1e15) {
        throw InputError({}, {}, "expected a whole number");
    }
    return static_cast<std::int64_t>(number);
}

} // namespace

RetuneRow::RetuneRow(Debugger& debugger)
    : debugger_(&debugger), field_(new QComboBox), value_(new QComboBox) {
    for (const Property& each : propertiesOf(schemaOf<Archetype>())) {
        const FieldKind kind = each.field().kind;
        if (kind == FieldKind::Bool || kind == FieldKind::Integer || kind == FieldKind::Real ||
            kind == FieldKind::Choice) {
            field_->addItem(toQString(each.path()));
        }
    }
    for (QComboBox* box : {field_, value_}) {
        box->setEditable(true);
        box->setInsertPolicy(QComboBox::NoInsert);
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    }
    field_->setObjectName("forkField");
    field_->completer()->setFilterMode(Qt::MatchContains);
    field_->completer()->setCompletionMode(QCompleter::PopupCompletion);
    field_->setCurrentText("move.speed");
    value_->setObjectName("forkValue");
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(4);
    row->addWidget(field_, 5);
    row->addWidget(value_, 3);
    row->addWidget(panelButton("fork", tr("Try"),
                               tr("Give the selection's archetype this value from the tick on show"),
                               [this] { apply(); }));
    connect(field_, &QComboBox::currentTextChanged, this, &RetuneRow::showValue);
    connect(value_->lineEdit(), &QLineEdit::returnPressed, this, &RetuneRow::apply);
}

void RetuneRow::follow(const Frame& frame, std::optional<ArchetypeId> archetype) {
    setEnabled(archetype.has_value());
    const std::shared_ptr<const Battle>& battle = frame.runs.latest()->battle;
    if (battle != battle_ || archetype != archetype_) {
        battle_ = battle;
        archetype_ = archetype;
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
        value_->addItems(choicesOf(field));
        value_->setCurrentText(
            valueText(field, chosen->get(battle_->scenario.archetypes.at(indexOf(*archetype_)))));
        setToolTip(plainToolTip(describeField(field)));
    }
}

void RetuneRow::apply() {
    const std::optional<Property> chosen = property();
    if (!chosen) {
        Q_EMIT refused(tr("Choose a field from the list."));
        return;
    }
    try {
        debugger_->forking.retune(
            {archetype_.value(), chosen->path(), typedValue(chosen->field(), value_->currentText())});
        value_->clearFocus();
    } catch (const InputError& error) {
        Q_EMIT refused(toQString(error.what()));
    }
}

} // namespace muster::editor
