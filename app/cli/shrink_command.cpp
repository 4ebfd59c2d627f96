// `muster shrink`: writes the least scenario that still has an incident.
#include "app/cli/opening.h"
#include "app/cli/progress_bar.h"
#include "app/cli/trial_commands.h"
#include "core/base/files.h"
#include "core/platform/paths.h"
#include "core/scenario/scenario_file.h"
#include "core/trials/shrink.h"

#include <fmt/format.h>

namespace muster::cli {
namespace {

Shrunk shrinkWithProgress(const RunSource& source, const ShrinkRequest& request) {
    ShrinkGoal goal{request.incident, request.ticks};
    if (request.agent) {
        goal.agents = {AgentId{*request.agent}};
    }
    if (request.isThorough) {
        goal.passBudget = std::numeric_limits<double>::infinity();
    }
    ProgressBar bar("Shrinking");
    return shrink(source, goal, {request.setup.options.threads}, [&](double share) { bar.update(share); })
        .value();
}

void writeSize(JsonWriter& out, const ScenarioSize& size) {
    out.beginObject();
    out.member("agents", size.agents).member("shapes", size.shapes).member("orders", size.orders);
    out.end();
}

std::string describeSize(const ScenarioSize& size) {
    return fmt::format("{}, {} and {}", counted(size.agents, "agent"), counted(size.shapes, "map shape"),
                       counted(size.orders, "order"));
}

} // namespace

void shrinkCommand(const ShrinkRequest& request, Style style) {
    const RunSource source = startRun(request.setup).source();
    guardOf(request.setup.file, source.battle->scenario).claim(request.out);
    // Tried first, so that a long search is not wasted on a file that cannot be written. It is not kept open,
    // as Ctrl-C would then leave its draft behind.
    std::error_code missing;
    if (!std::filesystem::is_other(request.out, missing)) {
        const AtomicFile probe(request.out);
    }
    const Shrunk shrunk =
        blamingFile(request.setup.file, [&] { return shrinkWithProgress(source, request); });
    saveScenario(shrunk.battle.scenario, request.out);

    const ScenarioSize before = sizeOf(source.battle->scenario);
    const ScenarioSize after = sizeOf(shrunk.battle.scenario);
    if (style == Style::Json) {
        printJson([&](JsonWriter& out) {
            out.member("file", toUtf8(request.out)).member("incident", request.incident);
            out.member("agent", shrunk.agent).member("tick", shrunk.tick);
            out.member("restagedAt", shrunk.restagedAt).member("trials", shrunk.trials);
            out.member("minimal", shrunk.isMinimal);
            writeSize(out.key("before"), before);
            writeSize(out.key("after"), after);
        });
        return;
    }
    if (shrunk.restagedAt) {
        fmt::print("The scenario alone lacks the incident, so this starts from the run's tick {}.\n",
                   *shrunk.restagedAt);
    }
    fmt::print("From {} to {}, in {}.\n", describeSize(before), describeSize(after),
               counted(shrunk.trials, "trial"));
    if (!shrunk.isMinimal) {
        fmt::print("It needs much of the battle, so the finest cuts were left out. --thorough tries them.\n");
    }
    fmt::print("Wrote {}, where \"{}\" begins at tick {}, with agent {}.\n", toUtf8(request.out),
               enumName(request.incident), shrunk.tick, indexOf(shrunk.agent));
    fmt::print("It expects no such incident, so `muster check` fails on it until the cause is mended.\n");
}

} // namespace muster::cli
