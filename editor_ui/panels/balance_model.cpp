#include "editor_ui/panels/balance_model.h"

#include "core/authoring/damage_rate.h"
#include "editor_ui/panels/field_editor.h"
#include "editor_ui/panels/text.h"
#include "editor_ui/panels/value_text.h"
#include "editor_ui/viewport/palette.h"

namespace muster::editor {
namespace {

struct BalanceColumn {
    enum class Kind : std::uint8_t { Name, Field, DamagePerSecond, TimeToKill };

    Kind kind = Kind::Field;
    /// Null unless it is a field.
    const Property* property = nullptr;
    /// It is shown even if no archetype sets it.
    bool leads = false;

    bool isComputed() const { return kind == Kind::DamagePerSecond || kind == Kind::TimeToKill; }
    bool isNumber() const {
        return isComputed() || (property != nullptr && (property->field().kind == FieldKind::Real ||
                                                        property->field().kind == FieldKind::Integer));
    }
};

const std::vector<BalanceColumn>& balanceColumns() {
    static const std::vector<BalanceColumn> all = [] {
        using Kind = BalanceColumn::Kind;
        std::vector<BalanceColumn> columns{{Kind::Name, nullptr, true}};
        for (const char* path : {"health.maximum", "attack.damage", "cost"}) {
            columns.push_back({Kind::Field, columnHeaded(path), true});
        }
        columns.push_back({Kind::DamagePerSecond, nullptr, true});
        columns.push_back({Kind::TimeToKill, nullptr, true});
        for (const char* path : {"health.armor", "attack.cooldown", "attack.range", "tags", "attack.bonus"}) {
            columns.push_back({Kind::Field, columnHeaded(path), true});
        }
        for (const Property& property : tableColumns()) {
            if (std::ranges::count(columns, &property, &BalanceColumn::property) == 0) {
                columns.push_back({Kind::Field, &property});
            }
        }
        return columns;
    }();
    return all;
}

const BalanceColumn& balanceColumnAt(int column) {
    return balanceColumns().at(static_cast<std::size_t>(column));
}

struct ColumnHeading {
    QString shown;
    /// As a table's header has it. A computed column is marked as the designer's own, so a copy can come
    /// back.
    QString key;
    QString help;
};

ColumnHeading headingOfColumn(const BalanceColumn& column) {
    const QString onPaper =
        QObject::tr("It is of the main attack against the chosen target, after the bonus for "
                    "its tags and its armour, and allows for failed aims.");
    if (column.kind == BalanceColumn::Kind::DamagePerSecond) {
        return {QObject::tr("damage a\nsecond, HP"), "#damage a second", onPaper};
    }
    if (column.kind == BalanceColumn::Kind::TimeToKill) {
        return {QObject::tr("time to\nkill, s"), "#time to kill",
                QObject::tr("From the first wind-up to the last blow.") + ' ' + onPaper};
    }
    if (column.property == nullptr) {
        return {toQString(nameHeading), toQString(nameHeading),
                QObject::tr("Whatever refers to the archetype follows a change.")};
    }
    const QString path = toQString(column.property->path());
    const QString unit = toQString(symbolOf(column.property->field().unit));
    return {(path.section('.', 0, -2) + '\n' + path.section('.', -1)).trimmed() +
                (unit.isEmpty() ? "" : ", " + unit),
            path, path + '\n' + describeField(column.property->field())};
}

} // namespace

BalanceModel::BalanceModel(Document& document) : document_(&document) {
    connect(&document, &Document::replaced, this, &BalanceModel::follow);
    connect(&document, &Document::edited, this, &BalanceModel::follow);
}

void BalanceModel::follow() {
    if (const auto rows = static_cast<int>(document_->scenario().archetypes.size()); rows != rows_) {
        beginResetModel();
        rows_ = rows;
        endResetModel();
    } else if (rows > 0) {
        Q_EMIT dataChanged(index(0, 0), index(rows - 1, columnCount({}) - 1));
        Q_EMIT headerDataChanged(Qt::Vertical, 0, rows - 1);
    }
}

ObjectId BalanceModel::archetypeIn(const QModelIndex& cell) const {
    return {ObjectKind::Archetype, indexOf(document_->scenario().numbers.archetypes.idOf(cell.row()))};
}

bool BalanceModel::isInUse(int column) const {
    const BalanceColumn& shown = balanceColumnAt(column);
    return shown.leads ||
           std::ranges::any_of(document_->scenario().archetypes, [&](const Archetype& archetype) {
               const Value value = shown.property->get(archetype);
               return value.index() != 0 && value != shown.property->field().defaultValue;
           });
}

bool BalanceModel::holdsText(int column) {
    const BalanceColumn& shown = balanceColumnAt(column);
    return shown.property == nullptr ? !shown.isComputed() : muster::holdsText(*shown.property);
}

void BalanceModel::setTarget(std::string name) {
    target_ = std::move(name);
    follow();
}

bool BalanceModel::apply(const QString& title, std::string_view table, const std::filesystem::path& file) {
    try {
        TableChanges changes;
        document_->edit(title, [&](Draft& draft) {
            changes = applyTable(draft.scenario, table, document_->origin().file);
        });
        Q_EMIT applied(changes);
        return true;
    } catch (const InputError& error) {
        Q_EMIT refused(inFile(file.filename(), error.problems()));
        return false;
    }
}

int BalanceModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(balanceColumns().size());
}

QVariant BalanceModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation == Qt::Vertical) {
        return role == Qt::DisplayRole ? data(index(section, 0), role) : QVariant();
    }
    switch (role) {
    case Qt::DisplayRole:
        return headingOfColumn(balanceColumnAt(section)).shown;
    case Qt::EditRole:
        return headingOfColumn(balanceColumnAt(section)).key;
    case Qt::ToolTipRole:
        return plainToolTip(headingOfColumn(balanceColumnAt(section)).help);
    default:
        return {};
    }
}

QString BalanceModel::textOf(const QModelIndex& cell) const {
    const Scenario& scenario = document_->scenario();
    const Archetype& archetype = scenario.archetypes[archetypeIn(cell).index];
    const BalanceColumn& column = balanceColumnAt(cell.column());
    if (!column.isComputed()) {
        return toQString(column.property != nullptr
                             ? cellText(scenario, archetype, *column.property, document_->origin().file)
                             : archetype.name);
    }
    const auto target = std::ranges::find(scenario.archetypes, target_, &Archetype::name);
    const std::optional<DamageRate> rate =
        damageRateOf(archetype, target != scenario.archetypes.end() ? *target : archetype);
    if (!rate) {
        return {};
    }
    if (column.kind == BalanceColumn::Kind::DamagePerSecond) {
        return QString::number(rate->perSecond, 'f', 1);
    }
    return rate->secondsToKill ? QString::number(*rate->secondsToKill, 'f', 1) : tr("never");
}

QColor BalanceModel::colourOf(const QModelIndex& cell) const {
    const BalanceColumn& column = balanceColumnAt(cell.column());
    if (column.property == nullptr) {
        return column.isComputed() ? palette::accent : palette::white;
    }
    return isOverridden(document_->scenario(), archetypeIn(cell),
                        chainTo(schemaOf<Archetype>(), column.property->path()))
               ? palette::white
               : palette::muted;
}

QVariant BalanceModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid() || std::cmp_greater_equal(index.row(), document_->scenario().archetypes.size())) {
        return {};
    }
    const BalanceColumn& column = balanceColumnAt(index.column());
    switch (role) {
    case Qt::DisplayRole:
        // An archetype with no `health` has that group's defaults, which a blank would hide.
        if (const Property* property = column.property;
            property != nullptr && property->path().starts_with("health.") && textOf(index).isEmpty()) {
            return numbersAsText(property->field().defaultValue).value(0);
        }
        return textOf(index);
    case Qt::EditRole:
        return textOf(index);
    case sortRole: {
        const QString text = data(index, Qt::DisplayRole).toString();
        bool isRead = false;
        const double number = text.toDouble(&isRead);
        // A blank comes before every number, and "never" after.
        const double extreme = (text.isEmpty() ? -1 : 1) * std::numeric_limits<double>::max();
        if (!column.isNumber()) {
            return text;
        }
        return isRead ? number : extreme;
    }
    case Qt::TextAlignmentRole:
        return static_cast<int>((column.isNumber() ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter);
    case Qt::ForegroundRole:
        return colourOf(index);
    default:
        return {};
    }
}

Qt::ItemFlags BalanceModel::flags(const QModelIndex& index) const {
    return QAbstractTableModel::flags(index).setFlag(
        Qt::ItemIsEditable, index.isValid() && !balanceColumnAt(index.column()).isComputed());
}

bool BalanceModel::setData(const QModelIndex& index, const QVariant& value, int /*role*/) {
    const std::string text = value.toString().trimmed().toStdString();
    if (index.column() == 0) {
        return document_->tryEdit(tr("Rename archetype"),
                                  [&](Draft& draft) { renameObject(draft, archetypeIn(index), text); });
    }
    const std::string path = headingOfColumn(balanceColumnAt(index.column())).key.toStdString();
    const Sheet sheet{{std::string(nameHeading), path},
                      {escapeCell(document_->scenario().archetypes[archetypeIn(index).index].name), text}};
    return apply(tr("Set %1").arg(toQString(path)), formatSheet(sheet, '\t'));
}

} // namespace muster::editor
