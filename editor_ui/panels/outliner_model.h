// The scenario as a tree: its settings, its groups, the map's shapes, each team's squads and agents, and the
// script.
#pragma once

#include "editor_ui/document/document.h"

#include <QAbstractItemModel>
#include <QItemSelection>

namespace muster::editor {

/// No branch has more than a thousand objects, so that opening one is instant at any size.
class OutlinerModel : public QAbstractItemModel {
public:
    enum Column : std::uint8_t { Title, Hidden, Locked };
    /// How many objects a branch holds, as text. Empty for an object.
    static constexpr int countRole = Qt::UserRole;
    /// What follows the title, such as when an order is given.
    static constexpr int detailRole = Qt::UserRole + 1;

    explicit OutlinerModel(const Document& document);

    /// A branch stands for all that is under it.
    Selection selectionAt(const QModelIndex& index) const;
    /// The fewest rows that stand for the selection, or for the first few hundred of it.
    QItemSelection find(const Selection& selection) const;
    /// Names a branch across resets.
    QString keyOf(const QModelIndex& index) const;
    bool isGroup(const QModelIndex& index) const;
    /// Whether its rows are ranges of a long list.
    bool holdsRanges(const QModelIndex& index) const;
    /// Gives another name to the object, the group or the squad of an editable row.
    Edit renaming(const QModelIndex& index, const std::string& name) const;

    QModelIndex index(int row, int column, const QModelIndex& parent) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent) const override;
    int columnCount(const QModelIndex& /*parent*/) const override { return Locked + 1; }
    QVariant data(const QModelIndex& index, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;

private:
    enum class BranchKind : std::uint8_t { List, Range, Group, Squad };

    /// Its rows are its branches, or else its objects. An index points to the branch that holds its row.
    struct Branch {
        QString title{};
        std::vector<ObjectId> objects{};
        std::vector<Branch> branches{};
        std::optional<TeamId> team{};
        /// It is one object, and has no rows.
        bool isLeaf = false;
        BranchKind kind = BranchKind::List;

        // Set by `link`.
        const Branch* parent = nullptr;
        int row = 0;
        std::size_t size = 0;

        void link();
        bool isLike(const Branch& other) const;
        void gather(std::vector<ObjectId>& all) const;
        ObjectId first() const { return branches.empty() ? objects.front() : branches.front().first(); }
    };

    static Branch branchOf(const QString& title, std::span<const ObjectId> objects);
    /// A branch for each kind, and for each team.
    void addByKind(Branch& holder, const ObjectSet& objects) const;
    void addTeams(Branch& holder, std::span<const ObjectId> agents) const;
    void rebuild();
    /// Null for an object's row.
    const Branch* branchAt(const QModelIndex& index) const;
    ObjectId firstAt(const QModelIndex& index) const;
    QVariant titleData(const Branch* branch, ObjectId first, int role) const;
    QVariant switchData(bool ofHiding, ObjectId first, int role) const;
    void findIn(const Branch& branch, const Selection& selection, QItemSelection& rows) const;

    const Document* document_;
    Branch root_;
};

} // namespace muster::editor
