#include "core/trials/sweep_plan.h"

#include "core/base/spelling.h"
#include "core/scenario/check.h"
#include "core/scenario/cosmetics.h"
#include "core/scenario/scenario_file.h"
#include "core/trials/field_path.h"
#include "core/world/world_bytes.h"

#include <fmt/format.h>

#include <charconv>

namespace muster {
namespace {

/// Brackets, braces and quotes keep a value whole.
std::vector<std::string> splitAt(char separator, std::string_view text) {
    std::vector<std::string> parts(1);
    int depth = 0;
    bool quoted = false;
    for (const char letter : text) {
        quoted = quoted != (letter == '"');
        depth += quoted ? 0
                        : static_cast<int>(letter == '[' || letter == '{') -
                              static_cast<int>(letter == ']' || letter == '}');
        if (letter == separator && depth == 0 && !quoted) {
            parts.emplace_back();
        } else {
            parts.back() += letter;
        }
    }
    std::ranges::transform(parts, parts.begin(), trimmed);
    return parts;
}

std::vector<std::string> valuesInRange(const std::vector<std::string>& parts, const std::string& path) {
    std::vector<double> numbers;
    for (const std::string& part : parts) {
        double number = 0;
        const auto [end, error] = std::from_chars(part.data(), part.data() + part.size(), number);
        numbers.push_back(error == std::errc{} && end == part.data() + part.size() ? number : NAN);
    }
    // The allowance keeps the last value of 0:0.3:0.1, which rounding would lose.
    const double steps =
        numbers.size() == 3 ? std::floor((numbers[1] - numbers[0]) / numbers[2] + 1e-9) : NAN;
    if (!(steps >= 0 && steps < mostSweepRuns && std::isfinite(numbers[2]))) {
        throw InputError(
            {}, path,
            fmt::format("a range is FIRST:LAST:STEP, such as 1:4:0.5, with up to {} values", mostSweepRuns));
    }
    std::vector<std::string> values;
    for (int step = 0; step <= steps; ++step) {
        values.push_back(
            fmt::format("{:.12g}", std::round((numbers[0] + step * numbers[2]) * 1e12) / 1e12 + 0.0));
    }
    return values;
}

void refuseIfInvalid(const Scenario& scenario) {
    if (const Problems problems = checkScenario(scenario); hasErrors(problems)) {
        throw InputError(problems);
    }
}

} // namespace

SweepAxis parseAxis(std::string_view path, std::string_view values) {
    SweepAxis axis{std::string(trimmed(path)), splitAt(':', values)};
    axis.values = axis.values.size() > 1 ? valuesInRange(axis.values, axis.path) : splitAt(',', values);
    if (std::ranges::count(axis.values, "") > 0) {
        throw InputError({}, axis.path, "needs values, such as 1,2,4 or 1:4:0.5");
    }
    return axis;
}

std::string thisRelease() {
    return MUSTER_VERSION;
}

std::size_t SweepPlan::pointCount() const {
    std::size_t count = 1;
    for (const SweepAxis& axis : axes) {
        count = std::min(count * axis.values.size(), mostSweepRuns + 1);
    }
    return count;
}

std::vector<std::size_t> SweepPlan::coordinatesOf(std::size_t point) const {
    std::vector<std::size_t> coordinates(axes.size());
    for (std::size_t axis = axes.size(); axis-- > 0; point /= axes[axis].values.size()) {
        coordinates[axis] = point % axes[axis].values.size();
    }
    return coordinates;
}

Scenario SweepPlan::scenarioOf(Scenario base, std::size_t run) const {
    const std::vector<std::size_t> coordinates = coordinatesOf(pointOf(run));
    for (std::size_t axis = 0; axis < axes.size(); ++axis) {
        setFieldAt(base, axes[axis].path, axes[axis].values[coordinates[axis]]);
    }
    base.sim.seed = seedOf(run);
    refuseIfInvalid(base);
    return base;
}

std::string fingerprintOf(const Battle& battle) {
    Scenario scenario = withoutCosmetics(battle.scenario);
    // The order of a file's keys is no part of its battle.
    scenario.numbers = {};
    std::ranges::sort(scenario.map.areaKinds, {}, &AreaCost::name);
    std::ranges::sort(scenario.map.layers, {}, &LayerSpec::name);
    for (LayerSpec& layer : scenario.map.layers) {
        std::ranges::sort(layer.areaKinds, {}, &AreaCost::name);
    }
    // The world stands for the files' content.
    const FilePath anywhere{"/", false};
    if (scenario.map.grid) {
        scenario.map.grid->file = anywhere;
    }
    if (scenario.map.terrain) {
        scenario.map.terrain->file = anywhere;
    }
    for (MeshSource& mesh : scenario.map.meshes) {
        mesh.file = anywhere;
    }
    const std::string text = formatScenario(scenario, {}, Defaults::Keep);
    return toHex(hashText(text, hashBytes(worldToBytes(*battle.world))));
}

void checkPlan(const SweepPlan& plan, const Scenario& base) {
    if (plan.runCount() > mostSweepRuns) {
        throw InputError({}, "", fmt::format("the sweep has more than the limit of {} runs", mostSweepRuns));
    }
    const Field& seed = fieldAt(base, "sim.seed");
    if (static_cast<double>(plan.seedOf(plan.seeds - 1)) > seed.range.high) {
        throw InputError({}, "sim.seed", "the sweep's last seed would be past the largest");
    }
    Scenario scratch = base;
    for (const SweepAxis& axis : plan.axes) {
        if (&fieldAt(base, axis.path) == &seed) {
            throw InputError({}, axis.path, "a sweep varies the seed already: give it a number of seeds");
        }
        if (std::ranges::count(plan.axes, folded(axis.path),
                               [](const SweepAxis& other) { return folded(other.path); }) > 1) {
            throw InputError({}, axis.path, "is varied twice");
        }
        for (const std::string& value : axis.values) {
            setFieldAt(scratch, axis.path, value);
        }
    }
}

} // namespace muster
