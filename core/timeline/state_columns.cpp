#include "core/timeline/state_columns.h"

#include "core/state/column_reader.h"
#include "core/state/column_writer.h"

namespace muster {

std::string columnsOf(const SavedState& state) {
    ColumnWriter writer;
    state.write(writer);
    return writer.bytes();
}

std::shared_ptr<const SavedState> stateFromColumns(std::string_view columns, const Battle& battle) {
    ColumnReader reader(columns);
    return SavedState::read(reader, battle);
}

} // namespace muster
