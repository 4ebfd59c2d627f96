// The balance table as Qt's views read it. Every change but a rename goes through the same reader as a CSV
// file.
#pragma once

#include "core/authoring/balance_table.h"
#include "editor_ui/document/document.h"

#include <QAbstractTableModel>

namespace muster::editor {

/// The names come first, then health, damage and cost and what is worked out from them, and then the rest of
/// `tableColumns`. A heading's `Qt::EditRole` is what a CSV file would have.
class BalanceModel : public QAbstractTableModel {
    Q_OBJECT

public:
    /// A number for a number, and else the text.
    static constexpr int sortRole = Qt::UserRole;

    explicit BalanceModel(Document& document);

    /// Whether it is one of the first few, or any archetype has a value there that is not the default.
    bool isInUse(int column) const;
    /// Whether a spreadsheet could take its cells for formulas.
    static bool holdsText(int column);

    /// The name of the archetype that damage is worked out against. With none of that name, each is its own.
    const std::string& target() const { return target_; }
    void setTarget(std::string name);

    /// One edit. Returns whether it was taken.
    bool apply(const QString& title, std::string_view table, const std::filesystem::path& file = {});

    int rowCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : rows_; }
    int columnCount(const QModelIndex& parent) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

Q_SIGNALS:
    void applied(const muster::TableChanges& changes);
    void refused(const muster::Problems& problems);

private:
    void follow();
    /// Rows are in the file's order, so that a renamed archetype stays where it is.
    ObjectId archetypeIn(const QModelIndex& cell) const;
    QString textOf(const QModelIndex& cell) const;
    QColor colourOf(const QModelIndex& cell) const;

    Document* document_;
    int rows_ = 0;
    std::string target_;
};

} // namespace muster::editor
