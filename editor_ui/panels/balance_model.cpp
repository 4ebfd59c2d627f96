#include "editor_ui/panels/balance_model.h"

#include "editor_ui/panels/field_editor.h"
#include "editor_ui/panels/text.h"
#include "editor_ui/viewport/palette.h"

namespace muster::editor {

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
    return column == 0 ||
           std::ranges::any_of(document_->scenario().archetypes, [&](const Archetype& archetype) {
               const Property& property = tableColumns()[column - 1];
               const Value value = property.get(archetype);
               return value.index() != 0 && value != property.field().defaultValue;
           });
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
    return parent.isValid() ? 0 : 1 + static_cast<int>(tableColumns().size());
}

QVariant BalanceModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation == Qt::Vertical) {
        return role == Qt::DisplayRole ? data(index(section, 0), role) : QVariant();
    }
    if (section == 0) {
        return role == Qt::DisplayRole || role == Qt::EditRole ? "name" : QVariant();
    }
    const Property& column = tableColumns()[section - 1];
    const QString path = toQString(column.path());
    const QString unit = toQString(symbolOf(column.field().unit));
    switch (role) {
    case Qt::DisplayRole:
        return path.section('.', 0, -2) + '\n' + path.section('.', -1) + (unit.isEmpty() ? "" : ", " + unit);
    case Qt::EditRole:
        return path;
    case Qt::ToolTipRole:
        return plainToolTip(path + '\n' + describeField(column.field()));
    default:
        return {};
    }
}

QVariant BalanceModel::data(const QModelIndex& index, int role) const {
    const Scenario& scenario = document_->scenario();
    if (!index.isValid() || std::cmp_greater_equal(index.row(), scenario.archetypes.size())) {
        return {};
    }
    const Archetype& archetype = scenario.archetypes[archetypeIn(index).index];
    const Property* column = index.column() > 0 ? &tableColumns()[index.column() - 1] : nullptr;
    const QString text =
        toQString(column != nullptr ? cellText(scenario, archetype, *column, document_->origin().file)
                                    : archetype.name);
    const bool isNumber = column != nullptr && (column->field().kind == FieldKind::Real ||
                                                column->field().kind == FieldKind::Integer);
    switch (role) {
    case Qt::DisplayRole:
    case Qt::EditRole:
        return text;
    case sortRole:
        return isNumber ? QVariant(text.isEmpty() ? -std::numeric_limits<double>::max() : text.toDouble())
                        : text;
    case Qt::TextAlignmentRole:
        return static_cast<int>((isNumber ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter);
    case Qt::ForegroundRole:
        return column == nullptr || isOverridden(scenario, archetypeIn(index),
                                                 chainTo(schemaOf<Archetype>(), column->path()))
                   ? palette::white
                   : palette::muted;
    default:
        return {};
    }
}

Qt::ItemFlags BalanceModel::flags(const QModelIndex& index) const {
    return QAbstractTableModel::flags(index) | Qt::ItemIsEditable;
}

bool BalanceModel::setData(const QModelIndex& index, const QVariant& value, int /*role*/) {
    const std::string text = value.toString().trimmed().toStdString();
    if (index.column() == 0) {
        return document_->tryEdit(tr("Rename archetype"),
                                  [&](Draft& draft) { renameObject(draft, archetypeIn(index), text); });
    }
    const std::string& path = tableColumns()[index.column() - 1].path();
    const Sheet sheet{{"name", path},
                      {escapeCell(document_->scenario().archetypes[archetypeIn(index).index].name), text}};
    return apply(tr("Set %1").arg(toQString(path)), formatSheet(sheet, '\t'));
}

} // namespace muster::editor
