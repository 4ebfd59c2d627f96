#include "editor_ui/panels/sweep_form.h"

#include "core/trials/field_path.h"
#include "editor_ui/panels/text.h"

#include <QComboBox>
#include <QCompleter>
#include <QGridLayout>
#include <QLineEdit>
#include <QSpinBox>

namespace muster::editor {
namespace {

/// Every choice of a switch or a list; for a number, from half of what it is to half as much again.
QString valuesWorthTrying(const Scenario& scenario, const std::string& path) {
    const Field& field = fieldAt(scenario, path);
    const Value now = valueAt(scenario, path);
    QStringList values = field.kind == FieldKind::Bool ? QStringList{"false", "true"} : QStringList();
    std::ranges::transform(field.choices, std::back_inserter(values), toQString);
    if (values.isEmpty() && now != Value{}) {
        const bool isWhole = field.kind == FieldKind::Integer;
        const double middle =
            isWhole ? static_cast<double>(std::get<std::int64_t>(now)) : std::get<double>(now);
        for (const double factor : {0.5, 0.75, 1.0, 1.25, 1.5}) {
            const double value = clamp(middle * factor, field.range.low, field.range.high);
            values.append(QString::number(isWhole ? std::round(value) : value, 'g', 10));
        }
    }
    values.removeDuplicates();
    return values.join(", ");
}

QSpinBox* wholeBox(const QString& name, int value, int most, const QString& unit, const QString& help) {
    auto* box = new QSpinBox;
    box->setObjectName(name);
    box->setRange(1, most);
    box->setValue(value);
    box->setSuffix(unit);
    box->setToolTip(help);
    box->setButtonSymbols(QSpinBox::NoButtons);
    return box;
}

} // namespace

SweepForm::SweepForm(const Scenario& scenario, QWidget* button)
    : scenario_(&scenario),
      rows_{makeRow("sweepFirst", tr("Type to search the fields")),
            makeRow("sweepSecond", tr("Nothing else"))},
      seeds_(
          wholeBox("sweepSeeds", 10, 100'000, {}, tr("Runs for each value. More give narrower intervals."))),
      seconds_(
          wholeBox("sweepSeconds", 120, 100'000, " s", tr("A run ends here, unless a victory ends it."))) {
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    const std::array<std::pair<QString, QString>, 2> titles{
        {{tr("Vary"), tr("Seeds")}, {tr("and"), tr("Up to")}}};
    for (const int line : {0, 1}) {
        grid->addWidget(plainLabel(titles.at(line).first, TextRole::Muted), line, 0);
        grid->addWidget(rows_.at(line).field, line, 1);
        grid->addWidget(plainLabel(tr("over"), TextRole::Muted), line, 2);
        grid->addWidget(rows_.at(line).values, line, 3);
        grid->addWidget(plainLabel(titles.at(line).second, TextRole::Muted), line, 4);
        grid->addWidget(line == 0 ? seeds_ : seconds_, line, 5);
    }
    grid->addWidget(button, 0, 6, 2, 1);
    grid->setColumnStretch(1, 3);
    grid->setColumnStretch(3, 2);
}

SweepForm::Row SweepForm::makeRow(const QString& name, const QString& hint) {
    const Row row{new QComboBox, new QLineEdit};
    row.field->setObjectName(name);
    row.field->setEditable(true);
    row.field->setInsertPolicy(QComboBox::NoInsert);
    row.field->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    row.field->lineEdit()->setPlaceholderText(hint);
    row.field->setToolTip(tr("Any field's path, such as archetypes.pikeman.move.speed"));
    row.field->completer()->setFilterMode(Qt::MatchContains);
    row.field->completer()->setCompletionMode(QCompleter::PopupCompletion);
    row.values->setObjectName(name + "Values");
    row.values->setPlaceholderText(tr("1, 2, 4  or  first:last:step"));
    row.values->setToolTip(tr("A list such as 1, 2, 4, or a range such as 1:4:0.5"));
    connect(row.field, &QComboBox::textActivated, this, [this, row](const QString& path) {
        // The list is older than the scenario if that was edited meanwhile.
        if (std::ranges::count(commonFieldPaths(*scenario_), path.toStdString()) > 0) {
            row.values->setText(valuesWorthTrying(*scenario_, path.toStdString()));
        }
    });
    return row;
}

void SweepForm::listFields() {
    QStringList paths;
    std::ranges::transform(commonFieldPaths(*scenario_), std::back_inserter(paths), toQString);
    for (const Row& row : rows_) {
        const QString typed = row.field->currentText();
        row.field->clear();
        row.field->addItems(paths);
        row.field->setCurrentIndex(static_cast<int>(paths.indexOf(typed)));
        row.field->setEditText(typed);
    }
}

SweepPlan SweepForm::plan() const {
    SweepPlan plan;
    plan.seeds = seeds_->value();
    plan.ticks = seconds_->value() * scenario_->sim.tickRate;
    for (const Row& row : {rows_[1], rows_[0]}) {
        if (const QString path = row.field->currentText().trimmed(); !path.isEmpty()) {
            plan.axes.push_back(parseAxis(path.toStdString(), row.values->text().toStdString()));
        }
    }
    return plan;
}

} // namespace muster::editor
