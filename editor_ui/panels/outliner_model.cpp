#include "editor_ui/panels/outliner_model.h"

#include "editor_ui/panels/icons.h"
#include "editor_ui/panels/text.h"

#include <map>

namespace muster::editor {

void OutlinerModel::Branch::link() {
    size = objects.size();
    for (int index = 0; Branch & branch : branches) {
        branch.parent = this;
        branch.row = index++;
        branch.link();
        size += branch.size;
    }
}

bool OutlinerModel::Branch::isLike(const Branch& other) const {
    return title == other.title && team == other.team && objects == other.objects &&
           std::ranges::equal(branches, other.branches, &Branch::isLike);
}

void OutlinerModel::Branch::gather(std::vector<ObjectId>& all) const {
    all.insert(all.end(), objects.begin(), objects.end());
    for (const Branch& branch : branches) {
        branch.gather(all);
    }
}

OutlinerModel::OutlinerModel(const Document& document) : document_(&document) {
    connect(&document, &Document::replaced, this, &OutlinerModel::rebuild);
    connect(&document, &Document::edited, this, &OutlinerModel::rebuild);
}

OutlinerModel::Branch OutlinerModel::branchOf(const QString& title, std::vector<ObjectId> objects) {
    constexpr std::size_t rangeSize = 1'000;
    if (objects.size() <= rangeSize) {
        return {title, std::move(objects)};
    }
    Branch branch{title};
    for (std::size_t first = 0; first < objects.size(); first += rangeSize) {
        const auto range = std::span(objects).subspan(first, std::min(rangeSize, objects.size() - first));
        branch.branches.push_back(
            {tr("%1 to %2").arg(range.front().index).arg(range.back().index), {range.begin(), range.end()}});
    }
    return branch;
}

void OutlinerModel::addTeams(Branch& root) const {
    const Scenario& scenario = document_->scenario();
    // Agents in no squad are grouped by archetype.
    using Group = std::tuple<TeamId, std::string_view, ArchetypeId>;
    std::map<Group, std::vector<ObjectId>> groups;
    auto last = groups.end();
    for (std::uint32_t index = 0; const Placement& agent : scenario.agents) {
        const Group group{agent.team, agent.squad, agent.squad.empty() ? agent.archetype : ArchetypeId{}};
        last = last != groups.end() && last->first == group ? last : groups.try_emplace(group).first;
        last->second.push_back({ObjectKind::Agent, index++});
    }
    for (auto& [group, agents] : groups) {
        const auto& [team, squad, archetype] = group;
        if (root.branches.back().team != team) {
            root.branches.push_back({.title = teamName(scenario.teams, team), .team = team});
        }
        root.branches.back().branches.push_back(
            branchOf(toQString(squad.empty() ? scenario.archetypes[indexOf(archetype)].name : squad),
                     std::move(agents)));
    }
}

void OutlinerModel::rebuild() {
    Branch root;
    for (const ObjectKind kind : enumValues<ObjectKind>) {
        if (kind == ObjectKind::Agent) {
            addTeams(root);
        } else if (!isListed(kind)) {
            root.branches.push_back({.title = toQString(titleOf(document_->scenario(), {kind})),
                                     .objects = {{kind}},
                                     .isLeaf = true});
        } else if (const ObjectSet all = allObjects(document_->scenario(), kind);
                   kind != ObjectKind::Archetype && !all.empty()) {
            const QString plural = toQString(infoOf(kind).plural);
            root.branches.push_back(
                branchOf(plural.front().toUpper() + plural.sliced(1), {all.begin(), all.end()}));
        }
    }
    if (!root.isLike(root_)) {
        beginResetModel();
        root_ = std::move(root);
        root_.link();
        endResetModel();
    }
}

const OutlinerModel::Branch* OutlinerModel::branchAt(const QModelIndex& index) const {
    if (!index.isValid()) {
        return &root_;
    }
    const auto* holder = static_cast<const Branch*>(index.constInternalPointer());
    return holder->branches.empty() ? nullptr : &holder->branches[index.row()];
}

ObjectId OutlinerModel::firstAt(const QModelIndex& index) const {
    const Branch* branch = branchAt(index);
    return branch != nullptr ? branch->first()
                             : static_cast<const Branch*>(index.constInternalPointer())->objects[index.row()];
}

Selection OutlinerModel::selectionAt(const QModelIndex& index) const {
    const Branch* branch = branchAt(index);
    if (branch == nullptr) {
        return firstAt(index);
    }
    std::vector<ObjectId> all;
    branch->gather(all);
    return Selection(std::move(all));
}

void OutlinerModel::findIn(const Branch& branch, const Selection& selection, QItemSelection& rows) const {
    constexpr int maxRows = 300;
    const auto select = [&](int row) {
        rows.select(createIndex(row, Title, &branch), createIndex(row, Locked, &branch));
    };
    for (const Branch& inner : branch.branches) {
        const bool mayBeWhole = inner.isLeaf || (inner.size > 1 && inner.size <= selection.size());
        if (mayBeWhole && selection.contains(inner.first()) &&
            std::ranges::includes(selection, selectionAt(createIndex(inner.row, Title, &branch)))) {
            select(inner.row);
        } else if (rows.size() < maxRows) {
            findIn(inner, selection, rows);
        }
    }
    for (int row = 0; row < std::ssize(branch.objects) && rows.size() < maxRows; ++row) {
        if (selection.contains(branch.objects[row])) {
            select(row);
        }
    }
}

QItemSelection OutlinerModel::find(const Selection& selection) const {
    QItemSelection rows;
    findIn(root_, selection, rows);
    return rows;
}

QString OutlinerModel::keyOf(const QModelIndex& index) const {
    return index.isValid() ? keyOf(index.parent()) + '/' + index.siblingAtColumn(Title).data().toString()
                           : QString();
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
    return branch != nullptr && !branch->isLeaf
               ? static_cast<int>(branch->branches.size() + branch->objects.size())
               : 0;
}

QVariant OutlinerModel::data(const QModelIndex& index, int role) const {
    const ObjectId first = firstAt(index);
    // Between an edit and the rebuild, the rows are those of the scenario before it.
    if (!exists(document_->scenario(), first)) {
        return {};
    }
    if (index.column() == Title) {
        return titleData(branchAt(index), first, role);
    }
    return isListed(first.kind) ? switchData(index.column() == Hidden, first, role) : QVariant();
}

QVariant OutlinerModel::titleData(const Branch* branch, ObjectId first, int role) const {
    const Scenario& scenario = document_->scenario();
    const QString title = branch != nullptr ? branch->title : toQString(titleOf(scenario, first));
    switch (role) {
    case Qt::DisplayRole:
        return title;
    case countRole:
        return branch != nullptr && !branch->isLeaf ? QString("%L1").arg(branch->size) : QString();
    case Qt::ToolTipRole:
        return plainToolTip(title);
    case Qt::DecorationRole:
        return branch != nullptr && branch->team ? teamIcon(scenario.teams, *branch->team)
                                                 : iconOf(scenario, first);
    default:
        return {};
    }
}

QVariant OutlinerModel::switchData(bool ofHiding, ObjectId first, int role) const {
    if (role == Qt::DecorationRole) {
        const bool isSet = (ofHiding ? document_->flags().hidden : document_->flags().locked).contains(first);
        const char* eye = isSet ? "hide" : "show";
        return icon(ofHiding ? eye : "lock", isSet ? palette::orange : palette::disabled);
    }
    if (role == Qt::ToolTipRole) {
        return ofHiding ? tr("Hide or show. What is hidden still takes part in the run.")
                        : tr("Lock or unlock. What is locked cannot be picked, moved or deleted.");
    }
    return {};
}

} // namespace muster::editor
