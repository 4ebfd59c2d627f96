// The scenario as a tree: its settings, then teams, their archetypes, and the agents of each.
#pragma once

#include "editor_ui/document/document.h"

#include <QAbstractItemModel>

#include <deque>

namespace muster::editor {

/// An agent costs four bytes, and no branch has more than a thousand of them, so that opening one is
/// instant at any size.
class OutlinerModel : public QAbstractItemModel {
public:
    explicit OutlinerModel(const Document& document);

    Selection selectionAt(const QModelIndex& index) const;
    /// Invalid for what the tree does not hold.
    QModelIndex find(const Selection& selection) const;

    QModelIndex index(int row, int column, const QModelIndex& parent) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent) const override;
    int columnCount(const QModelIndex& /*parent*/) const override { return 2; }
    QVariant data(const QModelIndex& index, int role) const override;

private:
    enum class Kind : std::uint8_t { Root, Settings, Team, Archetype, Range };

    /// Holds either branches or agents. An index points to the branch that holds its row.
    struct Branch {
        Kind kind = Kind::Root;
        const Branch* parent = nullptr;
        int row = 0;
        TeamId team{};
        ArchetypeId archetype{};
        std::size_t headcount = 0;
        std::vector<const Branch*> branches;
        std::vector<AgentId> agents;
    };

    void rebuild();
    Branch& addBranch(Branch& parent, Kind kind);
    void addAgents(Branch& group, std::vector<AgentId> agents);
    /// Null for an agent's row.
    const Branch* branchAt(const QModelIndex& index) const;
    QString titleOf(const Branch& branch) const;
    QIcon iconOf(const Branch& branch) const;

    const Document* document_;
    /// The root comes first.
    std::deque<Branch> branches_;
};

} // namespace muster::editor
