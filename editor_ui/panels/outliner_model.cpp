#include "editor_ui/panels/outliner_model.h"

#include "editor_ui/panels/icons.h"
#include "editor_ui/panels/text.h"

#include <map>

namespace muster::editor {

OutlinerModel::OutlinerModel(const Document& document) : document_(&document), branches_(1) {
    connect(&document, &Document::replaced, this, &OutlinerModel::rebuild);
}

void OutlinerModel::rebuild() {
    std::map<TeamId, std::map<ArchetypeId, std::vector<AgentId>>> teams;
    for (std::uint32_t id = 0; const Placement& agent : document_->scenario().agents) {
        teams[agent.team][agent.archetype].push_back(AgentId{id++});
    }
    beginResetModel();
    branches_.assign(1, {});
    addBranch(branches_.front(), Kind::Settings);
    for (auto& [teamId, groups] : teams) {
        Branch& team = addBranch(branches_.front(), Kind::Team);
        team.team = teamId;
        for (auto& [archetype, agents] : groups) {
            Branch& group = addBranch(team, Kind::Archetype);
            group.archetype = archetype;
            team.headcount += agents.size();
            addAgents(group, std::move(agents));
        }
    }
    endResetModel();
}

OutlinerModel::Branch& OutlinerModel::addBranch(Branch& parent, Kind kind) {
    Branch& branch = branches_.emplace_back();
    branch.kind = kind;
    branch.parent = &parent;
    branch.row = static_cast<int>(parent.branches.size());
    branch.team = parent.team;
    branch.archetype = parent.archetype;
    parent.branches.push_back(&branch);
    return branch;
}

void OutlinerModel::addAgents(Branch& group, std::vector<AgentId> agents) {
    constexpr std::size_t rangeSize = 1'000;
    group.headcount = agents.size();
    if (agents.size() <= rangeSize) {
        group.agents = std::move(agents);
        return;
    }
    for (std::size_t first = 0; first < agents.size(); first += rangeSize) {
        const auto ids = std::span(agents).subspan(first, std::min(rangeSize, agents.size() - first));
        addBranch(group, Kind::Range).agents.assign(ids.begin(), ids.end());
    }
}

const OutlinerModel::Branch* OutlinerModel::branchAt(const QModelIndex& index) const {
    if (!index.isValid()) {
        return &branches_.front();
    }
    const auto* holder = static_cast<const Branch*>(index.constInternalPointer());
    return holder->branches.empty() ? nullptr : holder->branches[index.row()];
}

Selection OutlinerModel::selectionAt(const QModelIndex& index) const {
    const Branch* branch = branchAt(index);
    if (branch == nullptr) {
        return static_cast<const Branch*>(index.constInternalPointer())->agents[index.row()];
    }
    if (branch->kind == Kind::Settings) {
        return SimSettingsId{};
    }
    return branch->kind == Kind::Archetype ? Selection(branch->archetype) : Selection();
}

QModelIndex OutlinerModel::find(const Selection& selection) const {
    if (selected<SimSettingsId>(selection)) {
        return index(0, 0, {});
    }
    if (const auto agent = selected<AgentId>(selection)) {
        for (const Branch& branch : branches_) {
            const auto found = std::ranges::lower_bound(branch.agents, *agent);
            if (found != branch.agents.end() && *found == *agent) {
                return createIndex(static_cast<int>(found - branch.agents.begin()), 0, &branch);
            }
        }
    }
    return {};
}

QModelIndex OutlinerModel::index(int row, int column, const QModelIndex& parent) const {
    return hasIndex(row, column, parent) ? createIndex(row, column, branchAt(parent)) : QModelIndex();
}

QModelIndex OutlinerModel::parent(const QModelIndex& child) const {
    const auto* holder = static_cast<const Branch*>(child.constInternalPointer());
    return holder != nullptr && holder->parent != nullptr ? createIndex(holder->row, 0, holder->parent)
                                                          : QModelIndex();
}

int OutlinerModel::rowCount(const QModelIndex& parent) const {
    const Branch* branch = parent.column() > 0 ? nullptr : branchAt(parent);
    return branch != nullptr ? static_cast<int>(branch->branches.size() + branch->agents.size()) : 0;
}

QVariant OutlinerModel::data(const QModelIndex& index, int role) const {
    const Branch* branch = branchAt(index);
    if (index.column() == 1) {
        switch (role) {
        case Qt::DisplayRole:
            return branch != nullptr && branch->headcount > 0 ? QString("%L1").arg(branch->headcount)
                                                              : QVariant();
        case Qt::ForegroundRole:
            return palette::muted;
        case Qt::TextAlignmentRole:
            return static_cast<int>(Qt::AlignRight | Qt::AlignVCenter);
        default:
            return {};
        }
    }
    if (role == Qt::DisplayRole) {
        return branch != nullptr ? titleOf(*branch)
                                 : tr("Agent %1").arg(indexOf(std::get<AgentId>(selectionAt(index))));
    }
    if (role == Qt::ToolTipRole) {
        return plainToolTip(data(index, Qt::DisplayRole).toString());
    }
    return role == Qt::DecorationRole && branch != nullptr && branch->kind != Kind::Range ? iconOf(*branch)
                                                                                          : QVariant();
}

QString OutlinerModel::titleOf(const Branch& branch) const {
    switch (branch.kind) {
    case Kind::Team:
        return tr("Team %1").arg(indexOf(branch.team));
    case Kind::Archetype:
        return toQString(document_->scenario().archetypes.at(indexOf(branch.archetype)).name);
    case Kind::Range:
        return tr("%1 to %2").arg(indexOf(branch.agents.front())).arg(indexOf(branch.agents.back()));
    default:
        return tr("Simulation");
    }
}

QIcon OutlinerModel::iconOf(const Branch& branch) const {
    if (branch.kind == Kind::Archetype) {
        return icon(document_->scenario().archetypes.at(indexOf(branch.archetype)).move.model,
                    palette::team(branch.team));
    }
    return branch.kind == Kind::Team ? icon("team", palette::team(branch.team)) : icon("settings");
}

} // namespace muster::editor
