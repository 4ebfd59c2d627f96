#include "core/ecs/registry.h"
#include "core/ecs/part_catalog.h"
#include "core/jobs/jobs.h"

#include <algorithm>

namespace muster::ecs {

Registry::Tables& Registry::Tables::operator=(const Tables& other) {
    if (this != &other) {
        all.reserve(other.all.size());
        all = other.all;
    }
    return *this;
}

Entity Registry::create(const Prototype& prototype) {
    Entity entity;
    createInto(prototype, {&entity, 1});
    return entity;
}

std::vector<Entity> Registry::create(const Prototype& prototype, std::size_t count) {
    std::vector<Entity> entities(count);
    createInto(prototype, entities);
    return entities;
}

void Registry::destroy(Entity entity) {
    for (const Column& column : tables_.all[slotOf(entity).table].layout().signature()) {
        note(entity, *column.type, Transition::Removed);
    }
    removeRow(slotOf(entity));
    Slot& slot = slots_[entity.index];
    slot.table = none;
    // A slot whose serials are used up is retired, or its oldest handles would come back to life.
    if (slot.serial != none) {
        slot.row = std::exchange(firstFree_, entity.index);
    }
    --size_;
}

bool Registry::add(Entity entity, const AnyPart& part) {
    const Slot& slot = slotOf(entity);
    const Layout& layout = tables_.all[slot.table].layout();
    const bool isNew = !layout.has(*part.type);
    if (isNew || part.type->kind == PartKind::Shared) {
        Signature signature = layout.signature();
        setColumn(signature, columnFor(part));
        move(entity, tableFor(std::move(signature)));
    }
    if (part.type->kind == PartKind::Fragment) {
        tables_.all[slot.table].fill(*part.type, part.value.get(), slot.row, slot.row + 1);
    }
    if (isNew) {
        note(entity, *part.type, Transition::Added);
    }
    return isNew;
}

bool Registry::remove(Entity entity, const PartType& type) {
    const Layout& layout = tables_.all[slotOf(entity).table].layout();
    if (!layout.has(type)) {
        return false;
    }
    note(entity, type, Transition::Removed);
    Signature signature = layout.signature();
    std::erase_if(signature, [&](const Column& column) { return column.type == &type; });
    move(entity, tableFor(std::move(signature)));
    return true;
}

void Registry::reshape(Entity entity, const Prototype& prototype, std::span<const PartType* const> kept) {
    // A layout stays where it is when the list of tables grows.
    const Layout& before = tables_.all[slotOf(entity).table].layout();
    Signature signature;
    for (const AnyPart& part : prototype.parts()) {
        setColumn(signature, columnFor(part));
    }
    for (const Column& column : before.signature()) {
        if (std::ranges::count(signature, column.type, &Column::type) == 0) {
            std::ranges::count(kept, column.type) > 0 ? setColumn(signature, column)
                                                      : note(entity, *column.type, Transition::Removed);
        }
    }
    move(entity, tableFor(std::move(signature)));

    const Slot& slot = slotOf(entity);
    for (const AnyPart& part : prototype.parts()) {
        if (!before.has(*part.type)) {
            if (part.type->kind == PartKind::Fragment) {
                tables_.all[slot.table].fill(*part.type, part.value.get(), slot.row, slot.row + 1);
            }
            note(entity, *part.type, Transition::Added);
        }
    }
}

void Registry::reorderRows(std::size_t table, Table::Row first, std::span<const Table::Row> sources) {
    tables_.all[table].reorder(first, sources);
    for (Table::Row row = first; row < first + sources.size(); ++row) {
        slots_[tables_.all[table].entityAt(row).index].row = row;
    }
}

void Registry::replaceSharedValues(const PartCatalog& catalog) {
    const std::vector<AnyPart> stillRead = std::exchange(sharedValues_, {});
    tablesBySignature_.clear();
    for (TableIndex index = 0; index < tables_.all.size(); ++index) {
        Table& table = tables_.all[index];
        Signature signature = table.layout().signature();
        for (const AnyPart& shared : catalog.groups.at(catalog.groupOf(table.layout()))) {
            setColumn(signature, columnFor(shared));
        }
        tablesBySignature_.emplace(hashBytes(std::as_bytes(std::span(signature))), index);
        table.setSharedValues(std::move(signature));
    }
}

std::vector<StateView> Registry::fragmentsOf(Entity entity) const {
    static constexpr bool present = true;
    const Slot& slot = slotOf(entity);
    const Table& table = tables_.all[slot.table];
    std::vector<StateView> parts;
    for (const Column& column : table.layout().signature()) {
        const PartType& type = *column.type;
        if (type.kind == PartKind::Fragment) {
            parts.push_back({type.name, type.state, table.valueAt(type, slot.row).data()});
        } else if (type.kind == PartKind::Tag) {
            parts.push_back(StateView::of(type.name, present));
        }
    }
    return parts;
}

std::size_t Registry::bytes() const {
    std::size_t total = sizeof(Registry) + (slots_.capacity() * sizeof(Slot));
    for (const Table& table : tables_.all) {
        total += table.bytes();
    }
    return total;
}

Hash Registry::hash(Hash seed, const ChunkVisitor& alsoVisit) const {
    std::vector<std::pair<const Table*, std::size_t>> chunks;
    for (const Table& table : tables_.all) {
        for (std::size_t index = 0; index < table.chunkCount(); ++index) {
            chunks.emplace_back(&table, index);
        }
    }
    std::vector<Hash> hashes(chunks.size());
    parallelFor(chunks.size(), [&](std::size_t nth) {
        const auto [table, index] = chunks[nth];
        hashes[nth] = table->hashOfChunk(index);
        if (alsoVisit) {
            alsoVisit(table->chunk(index));
        }
    });
    for (std::span<const Hash> left = hashes; const Table& table : tables_.all) {
        if (table.size() > 0) {
            seed = table.hash(left.first(table.chunkCount()), seed);
        }
        left = left.subspan(table.chunkCount());
    }
    return seed;
}

void Registry::createInto(const Prototype& prototype, std::span<Entity> entities) {
    Signature signature;
    signature.reserve(prototype.parts().size());
    for (const AnyPart& part : prototype.parts()) {
        setColumn(signature, columnFor(part));
    }
    const TableIndex index = tableFor(std::move(signature));
    Table& table = tables_.all[index];
    const Table::Row first = table.size();
    for (Table::Row row = first; Entity & entity : entities) {
        entity = takeSlot();
        slots_[entity.index] = {.serial = entity.serial, .table = index, .row = row++};
    }
    table.append(entities);
    size_ += entities.size();
    for (const AnyPart& part : prototype.parts()) {
        if (part.type->kind == PartKind::Fragment) {
            table.fill(*part.type, part.value.get(), first, table.size());
        }
        if (watched_[indexOf(Transition::Added)][indexOf(part.type->id)]) {
            for (const Entity entity : entities) {
                note(entity, *part.type, Transition::Added);
            }
        }
    }
}

Entity Registry::takeSlot() {
    if (firstFree_ == none) {
        firstFree_ = static_cast<std::uint32_t>(slots_.size());
        slots_.emplace_back();
    }
    const Slot& slot = slots_[firstFree_];
    return {.index = std::exchange(firstFree_, slot.row), .serial = slot.serial + 1};
}

Column Registry::columnFor(const AnyPart& part) {
    if (part.type->kind != PartKind::Shared) {
        return {.type = part.type};
    }
    auto known = std::ranges::find_if(sharedValues_, [&](const AnyPart& other) {
        return other.type == part.type &&
               (other.value == part.value || part.type->equal(other.value.get(), part.value.get()));
    });
    if (known == sharedValues_.end()) {
        known = sharedValues_.insert(known, part);
    }
    return {.type = part.type, .shared = known->value.get()};
}

Registry::TableIndex Registry::tableFor(Signature signature) {
    // A hash of addresses will do, since it only speeds up a look-up.
    const Hash key = hashBytes(std::as_bytes(std::span(signature)));
    for (auto [entry, end] = tablesBySignature_.equal_range(key); entry != end; ++entry) {
        if (tables_.all[entry->second].layout().signature() == signature) {
            return entry->second;
        }
    }
    const auto index = static_cast<TableIndex>(tables_.all.size());
    tables_.all.emplace_back(std::move(signature));
    tablesBySignature_.emplace(key, index);
    return index;
}

void Registry::move(Entity entity, TableIndex destination) {
    Slot& slot = slots_[entity.index];
    if (slot.table == destination) {
        return;
    }
    Table& table = tables_.all[destination];
    const Table::Row row = table.append({&entity, 1});
    table.copyRow(row, tables_.all[slot.table], slot.row);
    removeRow(slot);
    slot.table = destination;
    slot.row = row;
}

void Registry::removeRow(const Slot& slot) {
    const Entity moved = tables_.all[slot.table].remove(slot.row);
    slots_[moved.index].row = slot.row;
}

void Registry::note(Entity entity, const PartType& type, Transition transition) {
    if (!watched_[indexOf(transition)][indexOf(type.id)]) {
        return;
    }
    std::vector<std::byte>& values = journal_.values;
    journal_.entries.push_back({entity, type.id, transition, static_cast<std::uint32_t>(values.size())});
    if (transition == Transition::Removed && type.kind == PartKind::Fragment) {
        const Slot& slot = slots_[entity.index];
        const std::span<const std::byte> last = tables_.all[slot.table].valueAt(type, slot.row);
        values.insert(values.end(), last.begin(), last.end());
    }
}

} // namespace muster::ecs
