#include "core/authoring/table_rows.h"

#include "core/authoring/field_chain.h"
#include "core/scenario/inheritance.h"

#include <algorithm>

namespace muster {
namespace {

bool isEmpty(const Value& cell) {
    return std::holds_alternative<std::monostate>(cell);
}

const Property& parentColumn() {
    static const Property& column = *columnHeaded(parentField);
    return column;
}

void setParent(Archetype& archetype, const RowValues& row) {
    if (const auto cell = row.find(&parentColumn()); cell != row.end()) {
        parentColumn().set(archetype, cell->second);
    }
}

/// Drops each optional group around `column` whose cells are all there, and all empty.
void dropEmptyGroups(Archetype& archetype, const Property& column, const RowValues& row) {
    FieldChain route;
    for (const Field* group : column.groups()) {
        route = route.into(*group);
        const auto isEmptied = [&, within = route.path() + '.'](const Property& other) {
            return !other.path().starts_with(within) || (row.contains(&other) && isEmpty(row.at(&other)));
        };
        if (group->isOptional && route.valueIn(&archetype) == Value(std::int64_t{1}) &&
            std::ranges::all_of(tableColumns(), isEmptied)) {
            group->resize(route.makeOwnerIn(&archetype), 0);
        }
    }
}

void setCells(Archetype& archetype, const RowValues& row) {
    for (const auto& [column, cell] : row) {
        if (cell == column->get(archetype)) {
            continue;
        }
        if (!isEmpty(cell) || column->field().isOptional) {
            column->set(archetype, cell);
            continue;
        }
        // An empty list of names is written as an empty cell, so that must read back as one.
        if (const Field& field = column->field();
            field.kind == FieldKind::NameList || field.kind == FieldKind::FactorMap) {
            column->set(archetype, field.defaultValue);
        }
        dropEmptyGroups(archetype, *column, row);
    }
}

/// Each comes after the parent that it will have.
std::vector<ArchetypeId> parentsFirst(std::vector<Archetype> archetypes, const TableRows& rows) {
    std::vector<ArchetypeId> order;
    for (const auto& [id, row] : rows) {
        setParent(archetypes[indexOf(id)], row);
        if (!archetypes[indexOf(id)].parent) {
            order.push_back(id);
        }
    }
    if (Problems problems = checkInheritance(archetypes); !problems.empty()) {
        throw InputError(std::move(problems));
    }
    std::ranges::copy_if(childrenInOrder(archetypes), std::back_inserter(order),
                         [&](ArchetypeId id) { return rows.contains(id); });
    return order;
}

} // namespace

// A change passes down to children, so a child's row can be compared with it only once its ancestors are
// done.
void applyRows(std::vector<Archetype>& archetypes, const TableRows& rows) {
    for (const ArchetypeId id : parentsFirst(archetypes, rows)) {
        // The parent is set on its own, since the fields that are not overridden then change with it.
        for (const auto change : {setParent, setCells}) {
            Archetype edited = archetypes[indexOf(id)];
            change(edited, rows.at(id));
            if (edited != archetypes[indexOf(id)]) {
                replaceArchetype(archetypes, id, std::move(edited));
            }
        }
    }
}

std::size_t countChanges(const std::vector<Archetype>& before, const std::vector<Archetype>& after,
                         const TableRows& rows) {
    const Archetype defaults;
    std::size_t count = 0;
    for (const auto& [id, row] : rows) {
        const Archetype& now = after[indexOf(id)];
        const Archetype& origin = now.parent ? after[indexOf(*now.parent)] : defaults;
        const Archetype& former = indexOf(id) < before.size() ? before[indexOf(id)] : origin;
        count += std::ranges::count_if(
            row, [&](const auto& cell) { return cell.first->get(now) != cell.first->get(former); });
    }
    return count;
}

} // namespace muster
