// A registry to and from columns. Tables, rows and free slots all keep their order, so the copy goes on to
// give the same handles and the same order of iteration.
#include "core/ecs/registry.h"

#include "core/base/assert.h"
#include "core/ecs/part_catalog.h"
#include "core/state/column_reader.h"
#include "core/state/column_writer.h"

#include <fmt/core.h>

namespace muster::ecs {
namespace {

struct StoredTable {
    std::uint32_t group = 0;
    std::uint32_t rows = 0;

    static constexpr void describeState(auto& field) {
        field(&StoredTable::group, "group");
        field(&StoredTable::rows, "rows");
    }
};

constexpr std::string_view tablesColumn = "tables";
constexpr std::string_view entitiesColumn = "entity";
/// The handle that each free slot had last, from the next to be used.
constexpr std::string_view freeSlotsColumn = "freeSlots";

std::vector<std::string> presenceColumns(const PartCatalog& catalog) {
    std::vector<std::string> names;
    names.reserve(catalog.parts.size());
    for (const PartType* part : catalog.parts) {
        names.push_back(fmt::format("{}.has.{}", tablesColumn, part->name));
    }
    return names;
}

} // namespace

void Registry::write(ColumnWriter& writer, const PartCatalog& catalog) const {
    MUSTER_ASSERT(journal_.entries.empty());
    std::vector<StoredTable> stored;
    const std::vector<std::string> presence = presenceColumns(catalog);
    for (const Table& table : tables_.all) {
        const Layout& layout = table.layout();
        const std::size_t group = catalog.groupOf(layout);
        stored.push_back({static_cast<std::uint32_t>(group), table.size()});
        std::size_t known = catalog.groups[group].size();
        for (std::size_t index = 0; index < presence.size(); ++index) {
            const bool has = layout.has(*catalog.parts[index]);
            writer.add(presence[index], has);
            known += has ? 1 : 0;
        }
        if (known != layout.signature().size()) {
            throw std::logic_error("an entity has a part that the catalog lacks, so it cannot be saved");
        }
        for (std::size_t chunk = 0; chunk < table.chunkCount(); ++chunk) {
            const std::span<const Entity> entities = table.chunk(chunk).entities();
            writer.add(StateView::of(entitiesColumn, entities.front()), entities.size());
            table.forEachValueRun(chunk,
                                  [&](const PartType& type, const std::byte* first, std::size_t count) {
                                      writer.add({type.name, type.state, first}, count);
                                  });
        }
    }
    writer.add(tablesColumn, stored);

    std::vector<Entity> free;
    for (std::uint32_t index = firstFree_; index != none; index = slots_[index].row) {
        free.push_back({index, slots_[index].serial});
    }
    for (std::uint32_t index = 0; index < slots_.size(); ++index) {
        if (slots_[index].table == none && slots_[index].serial == none) {
            free.push_back({index, none});
        }
    }
    writer.add(freeSlotsColumn, free);
}

Registry Registry::read(ColumnReader& reader, const PartCatalog& catalog) {
    Registry registry;
    const std::vector<std::string> presence = presenceColumns(catalog);
    for (const StoredTable stored : reader.read<std::vector<StoredTable>>(tablesColumn)) {
        if (stored.group >= catalog.groups.size()) {
            refuseState("tables.group", "there is no such group");
        }
        Signature signature;
        for (const AnyPart& shared : catalog.groups[stored.group]) {
            setColumn(signature, registry.columnFor(shared));
        }
        for (std::size_t index = 0; index < presence.size(); ++index) {
            if (reader.read<bool>(presence[index])) {
                setColumn(signature, {.type = catalog.parts[index]});
            }
        }
        if (const std::size_t before = registry.tables_.all.size(); registry.tableFor(signature) != before) {
            refuseState(tablesColumn, "two tables have the same parts");
        }
        registry.readRows(reader, registry.tables_.all.back(), stored.rows);
    }
    registry.rebuildSlots(reader.read<std::vector<Entity>>(freeSlotsColumn));
    return registry;
}

void Registry::readRows(ColumnReader& reader, Table& table, Table::Row rows) {
    // A table's last chunk may be nearly empty, and so is not counted.
    reader.claimMemory("tables.rows",
                       sizeof(Layout) + std::uint64_t{rows} * (chunkBytes / table.layout().rowsPerChunk()));
    table.append(std::vector<Entity>(rows));
    for (const Column& column : table.layout().signature()) {
        if (column.type->kind == PartKind::Fragment) {
            table.fill(*column.type, column.type->initial, 0, rows);
        }
    }
    for (std::size_t chunk = 0; chunk < table.chunkCount(); ++chunk) {
        const std::span<Entity> entities = table.chunk(chunk).entities();
        reader.read(entitiesColumn, stateTypeOf<Entity>(), std::as_writable_bytes(entities).data(),
                    entities.size());
        table.forEachValueRun(chunk, [&](const PartType& type, std::byte* first, std::size_t count) {
            reader.read(type.name, *type.state, first, count);
        });
    }
    size_ += rows;
}

void Registry::rebuildSlots(std::span<const Entity> free) {
    slots_.resize(size_ + free.size());
    const auto claim = [&](Entity entity) -> Slot& {
        if (entity.index >= slots_.size() || entity.serial == 0 || slots_[entity.index].serial != 0) {
            refuseState(entitiesColumn, "a handle is unknown or repeated");
        }
        slots_[entity.index].serial = entity.serial;
        return slots_[entity.index];
    };
    for (TableIndex index = 0; index < tables_.all.size(); ++index) {
        const Table& table = tables_.all[index];
        Table::Row row = 0;
        for (std::size_t chunk = 0; chunk < table.chunkCount(); ++chunk) {
            for (const Entity entity : table.chunk(chunk).entities()) {
                claim(entity) = {entity.serial, index, row++};
            }
        }
    }
    for (std::size_t left = free.size(); left > 0; --left) {
        const Entity entity = free[left - 1];
        if (Slot& slot = claim(entity); slot.serial != none) {
            slot.row = std::exchange(firstFree_, entity.index);
        }
    }
}

} // namespace muster::ecs
