#include "editor_ui/panels/sweep_form.h"

#include "editor_ui/panels/controls.h"
#include "editor_ui/panels/text.h"

#include <QComboBox>
#include <QGridLayout>

namespace muster::editor {
namespace {

/// Every choice of a switch or a list; for a number, from half of what it is to half as much again.
QString suggestedValues(const Scenario& scenario, const std::string& path) {
    const Field& field = fieldAt(scenario, path);
    const Value held = valueAt(scenario, path);
    const Value& now = held != Value{} ? held : field.defaultValue;
    QStringList values =
        field.kind == FieldKind::Bool ? QStringList{"false", "true"} : toQStringList(field.choices);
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

} // namespace

SweepForm::SweepForm(const Scenario& scenario, QWidget* button)
    : scenario_(&scenario),
      rows_{makeRow("sweepFirst"), makeRow("sweepSecond")},
      seeds_(integerBox("sweepSeeds", 10, 100'000, {},
                        tr("Runs for each value. More give narrower intervals."))),
      seconds_(
          integerBox("sweepSeconds", 120, 100'000, " s", tr("A run ends here, unless a victory ends it."))) {
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    const std::array<std::pair<QString, QString>, 2> titles{
        {{tr("Vary"), tr("Seeds")}, {tr("and"), tr("Up to")}}};
    for (const int line : {0, 1}) {
        grid->addWidget(plainLabel(titles.at(line).first, TextRole::Muted), line, 0);
        grid->addWidget(rows_.at(line).object, line, 1);
        grid->addWidget(rows_.at(line).field, line, 2);
        grid->addWidget(plainLabel(tr("over"), TextRole::Muted), line, 3);
        grid->addWidget(rows_.at(line).values, line, 4);
        grid->addWidget(plainLabel(titles.at(line).second, TextRole::Muted), line, 5);
        grid->addWidget(line == 0 ? seeds_ : seconds_, line, 6);
    }
    grid->addWidget(button, 0, 7, 2, 1);
    grid->setColumnStretch(1, 4);
    grid->setColumnStretch(2, 5);
    grid->setColumnStretch(4, 4);
}

SweepForm::Row SweepForm::makeRow(const QString& name) {
    const Row row{new QComboBox, new QComboBox, new QLineEdit};
    row.object->setObjectName(name + "Object");
    row.object->setToolTip(tr("Whose field to vary"));
    row.field->setObjectName(name + "Field");
    row.field->setToolTip(tr("The field to vary. Type its first letters to jump to it."));
    for (QComboBox* box : {row.object, row.field}) {
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        box->setMaxVisibleItems(20);
        // Otherwise a long list fills the screen's height.
        box->setStyleSheet("QComboBox { combobox-popup: 0; }");
    }
    row.values->setObjectName(name + "Values");
    row.values->setPlaceholderText(tr("1, 2, 4  or  first:last:step"));
    row.values->setToolTip(tr("A list such as 1, 2, 4, or a range such as 1:4:0.5"));
    connect(row.object, &QComboBox::activated, this, [this, row] {
        listFieldsOf(row);
        suggestValues(row);
    });
    connect(row.field, &QComboBox::activated, this, [this, row] { suggestValues(row); });
    return row;
}

void SweepForm::listFields() {
    objects_ = pickableObjectsOf(*scenario_);
    for (const Row& row : rows_) {
        const QString chosen = row.object->currentText();
        row.object->clear();
        row.object->addItem(&row == &rows_.front() ? tr("Only the seed") : tr("Nothing else"));
        for (const PickableObject& object : objects_) {
            row.object->addItem(toQString(object.label));
        }
        row.object->setCurrentIndex(std::max(row.object->findText(chosen), 0));
        listFieldsOf(row);
    }
}

void SweepForm::listFieldsOf(const Row& row) const {
    const QString chosen = row.field->currentText();
    row.field->clear();
    if (const int object = row.object->currentIndex(); object > 0) {
        for (const PickableField& field : objects_.at(static_cast<std::size_t>(object) - 1).fields) {
            row.field->addItem(toQString(field.label), toQString(field.path));
        }
        row.field->setCurrentIndex(std::max(row.field->findText(chosen), 0));
    }
    row.field->setEnabled(row.field->count() > 0);
    row.values->setEnabled(row.field->count() > 0);
}

void SweepForm::suggestValues(const Row& row) const {
    const std::string path = row.field->currentData().toString().toStdString();
    row.values->setText(path.empty() ? QString() : suggestedValues(*scenario_, path));
}

SweepPlan SweepForm::plan() const {
    SweepPlan plan;
    plan.seeds = seeds_->value();
    plan.ticks = seconds_->value() * scenario_->sim.tickRate;
    for (const Row& row : {rows_[1], rows_[0]}) {
        if (const QString path = row.field->currentData().toString(); !path.isEmpty()) {
            plan.axes.push_back(parseAxis(path.toStdString(), row.values->text().toStdString()));
        }
    }
    return plan;
}

} // namespace muster::editor
