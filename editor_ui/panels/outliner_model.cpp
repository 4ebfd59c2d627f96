#include "editor_ui/panels/outliner_model.h"

#include "core/authoring/editor_infos.h"
#include "core/authoring/field_edits.h"
#include "core/authoring/script_edits.h"
#include "core/authoring/script_text.h"
#include "editor_ui/panels/icons.h"
#include "editor_ui/panels/text.h"

#include <map>

namespace muster::editor {
namespace {

/// About as many rows as the panel shows at once.
constexpr std::size_t pageOfRows = 25;
constexpr std::size_t maxRowsInBranch = 1'000;

} // namespace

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
    return title == other.title && team == other.team && kind == other.kind && objects == other.objects &&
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

OutlinerModel::Branch OutlinerModel::branchOf(const QString& title, std::span<const ObjectId> objects) {
    // Shapes are seldom picked from a list, so they come a page at a time. A script is read whole.
    const bool isPaged = isMapShape(objects.front().kind) && objects.size() <= maxRowsInBranch;
    const std::size_t rangeSize = isPaged ? pageOfRows : maxRowsInBranch;
    if (objects.size() <= rangeSize) {
        return {title, {objects.begin(), objects.end()}};
    }
    Branch branch{title};
    for (std::size_t first = 0; first < objects.size(); first += rangeSize) {
        const auto range = objects.subspan(first, std::min(rangeSize, objects.size() - first));
        branch.branches.push_back({.title = tr("%1 to %2").arg(range.front().index).arg(range.back().index),
                                   .objects = {range.begin(), range.end()},
                                   .kind = BranchKind::Range});
    }
    return branch;
}

void OutlinerModel::addTeams(Branch& holder, std::span<const ObjectId> agents) const {
    const Scenario& scenario = document_->scenario();
    // Agents in no squad are listed by archetype.
    using Troop = std::tuple<TeamId, std::string_view, ArchetypeId>;
    std::map<Troop, std::vector<ObjectId>> troops;
    auto last = troops.end();
    for (const ObjectId object : agents) {
        const Placement& agent = scenario.agents[object.index];
        const Troop troop{agent.team, agent.squad, agent.squad.empty() ? agent.archetype : ArchetypeId{}};
        last = last != troops.end() && last->first == troop ? last : troops.try_emplace(troop).first;
        last->second.push_back(object);
    }
    for (const auto& [troop, members] : troops) {
        const auto& [team, squad, archetype] = troop;
        if (holder.branches.empty() || holder.branches.back().team != team) {
            holder.branches.push_back({.title = teamName(scenario.teams, team), .team = team});
        }
        Branch branch = branchOf(
            toQString(squad.empty() ? scenario.archetypes[indexOf(archetype)].name : squad), members);
        branch.kind = squad.empty() ? BranchKind::List : BranchKind::Squad;
        holder.branches.back().branches.push_back(std::move(branch));
    }
}

void OutlinerModel::addByKind(Branch& holder, const ObjectSet& objects) const {
    for (const ObjectKind kind : enumValues<ObjectKind>) {
        const std::span<const ObjectId> ofKind = objects.ofKind(kind);
        if (kind == ObjectKind::Agent) {
            addTeams(holder, ofKind);
        } else if (!ofKind.empty()) {
            const QString plural = toQString(infoOf(kind).plural);
            holder.branches.push_back(branchOf(plural.front().toUpper() + plural.sliced(1), ofKind));
        }
    }
}

void OutlinerModel::rebuild() {
    const Scenario& scenario = document_->scenario();
    Branch root;
    for (const ObjectId object : allObjects(scenario, std::not_fn(isListed))) {
        root.branches.push_back(
            {.title = toQString(titleOf(scenario, object)), .objects = {object}, .isLeaf = true});
    }
    std::vector<ObjectId> grouped;
    for (const auto& [name, members] : groupsOf(scenario)) {
        Branch& group =
            root.branches.emplace_back(Branch{.title = toQString(name), .kind = BranchKind::Group});
        if (members.size() <= pageOfRows) {
            group.objects.assign(members.begin(), members.end());
        } else {
            addByKind(group, members);
        }
        grouped.insert(grouped.end(), members.begin(), members.end());
    }
    addByKind(root, allObjects(scenario, isPlaced).without(ObjectSet(std::move(grouped))));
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
        const bool standsForAll = inner.isLeaf || inner.size > 1 || inner.kind == BranchKind::Group;
        const bool mayBeWhole = standsForAll && inner.size <= selection.size();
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
    if (!index.isValid()) {
        return {};
    }
    // A list that was open while it was short does not stay open once it is long.
    return keyOf(index.parent()) + (holdsRanges(index) ? "//" : "/") +
           index.siblingAtColumn(Title).data().toString();
}

bool OutlinerModel::isGroup(const QModelIndex& index) const {
    const Branch* branch = branchAt(index);
    return branch != nullptr && branch->kind == BranchKind::Group;
}

bool OutlinerModel::holdsRanges(const QModelIndex& index) const {
    const Branch* branch = branchAt(index);
    return branch != nullptr && !branch->branches.empty() &&
           branch->branches.front().kind == BranchKind::Range;
}

Qt::ItemFlags OutlinerModel::flags(const QModelIndex& index) const {
    const Branch* branch = branchAt(index);
    const bool hasName =
        branch == nullptr || branch->kind == BranchKind::Group || branch->kind == BranchKind::Squad;
    return QAbstractItemModel::flags(index).setFlag(Qt::ItemIsEditable, hasName && index.column() == Title);
}

Edit OutlinerModel::renaming(const QModelIndex& index, const std::string& name) const {
    const Branch* branch = branchAt(index);
    if (branch == nullptr) {
        return [object = firstAt(index), name](Draft& draft) { renameObject(draft, object, name); };
    }
    if (branch->kind == BranchKind::Group) {
        return
            [members = selectionAt(index), name](Draft& draft) { setGroup(draft.scenario, members, name); };
    }
    // Spawners, and agents that are listed in a group, may be in the squad too.
    return [former = branch->title.toStdString(), name](Draft& draft) {
        renameSquad(draft.scenario, former, name);
    };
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
    const QString detail = branch != nullptr ? QString() : toQString(detailOf(scenario, first));
    switch (role) {
    case Qt::DisplayRole:
    case Qt::EditRole:
        return title;
    case detailRole:
        return detail;
    case countRole:
        return branch != nullptr && !branch->isLeaf ? QString("%L1").arg(branch->size) : QString();
    case Qt::ToolTipRole:
        return plainToolTip(detail.isEmpty() ? title : title + '\n' + detail);
    case Qt::DecorationRole:
        if (branch != nullptr && branch->kind == BranchKind::Group) {
            return icon("group");
        }
        return branch != nullptr && branch->team ? teamIcon(scenario.teams, *branch->team)
                                                 : iconOf(scenario, first);
    default:
        return {};
    }
}

QVariant OutlinerModel::switchData(bool ofHiding, ObjectId first, int role) const {
    if (role == Qt::DecorationRole) {
        const bool isSet = (ofHiding ? document_->hidden() : document_->locked()).contains(first);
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
