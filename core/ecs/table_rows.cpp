// A table's rows as one run of bytes. Each byte of a fragment lies beside the same byte of the other rows,
// which makes what most rows have in common compress to almost nothing.
#include "core/ecs/table.h"

#include <utility>

namespace muster::ecs {

void Table::forEachBytePlane(const auto& visit) const {
    const auto visitValues = [&](std::size_t offset, std::size_t size, bool perRow) {
        for (std::size_t byte = 0; byte < size; ++byte) {
            for (std::size_t index = 0; index < chunks_.size(); ++index) {
                visit(&chunks_[index]->bytes[offset + byte], size, perRow ? rowsIn(index) : 1);
            }
        }
    };
    visitValues(0, sizeof(Entity), true);
    for (const Column& column : layout_->signature()) {
        visitValues(layout_->offset(*column.type), column.type->size,
                    column.type->kind == PartKind::Fragment);
    }
}

void Table::takeRows(std::vector<std::byte>& bytes) {
    std::size_t used = bytes.size();
    bytes.resize(used + (chunks_.size() * chunkBytes));
    forEachBytePlane([&](const std::byte* first, std::size_t stride, std::size_t count) {
        std::byte* out = bytes.data() + std::exchange(used, used + count);
        for (std::size_t row = 0; row < count; ++row) {
            out[row] = first[row * stride];
        }
    });
    bytes.resize(used);
    chunks_.clear();
}

void Table::putRows(std::span<const std::byte>& bytes) {
    while (chunks_.size() * layout_->rowsPerChunk() < size_) {
        addChunk();
    }
    forEachBytePlane([&](std::byte* first, std::size_t stride, std::size_t count) {
        const std::byte* in = std::exchange(bytes, bytes.subspan(count)).data();
        for (std::size_t row = 0; row < count; ++row) {
            first[row * stride] = in[row];
        }
    });
}

} // namespace muster::ecs
