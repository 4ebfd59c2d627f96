// `muster export`: writes a battle in the form that a game loads.
#include "app/cli/opening.h"
#include "core/export/pack.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace muster::cli {

void exportCommand(const ExportRequest& request, Style style) {
    refuseToOverwrite(request.file, request.out);
    const Battle battle = openAndWarn(request.file);
    switch (request.target) {
    case ExportTarget::Pack:
        savePack(battle, request.out);
        break;
    }
    if (style == Style::Json) {
        printJson({{"files", JsonValue::array({request.out.string()})}, {"omitted", JsonValue::array()}});
    } else {
        fmt::print("Wrote {} with {} and the baked map.\n", request.out.string(),
                   counted(battle.scenario.agents.size(), "agent"));
    }
}

} // namespace muster::cli
