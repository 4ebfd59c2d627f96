// `muster odds`: each team's chance of winning from each moment of a run.
#include "app/cli/opening.h"
#include "app/cli/progress_bar.h"
#include "app/cli/text_table.h"
#include "app/cli/trial_commands.h"
#include "core/trials/sweep_summary.h"

#include <fmt/format.h>

namespace muster::cli {
namespace {

void writeOdds(JsonWriter& out, const Odds& odds, std::size_t seeds) {
    out.member("seeds", seeds);
    out.key("points").objects(odds.points, [&](const OddsPoint& point) {
        out.member("tick", point.tick).member("draws", point.draws).member("unfinished", point.unfinished);
        out.key("teams").objects(point.teams, [&](const TeamOdds& team) {
            out.member("team", team.team).member("wins", team.wins).member("winRate", team.winRate);
            out.member("low", team.confidence.low).member("high", team.confidence.high);
        });
    });
    out.member("winners", odds.winners);
    out.key("turningPoint");
    if (const std::optional<TurningPoint>& turn = odds.turningPoint) {
        out.beginObject();
        out.member("team", turn->team).member("fromTick", turn->fromTick).member("tick", turn->tick);
        out.member("rateBefore", turn->rateBefore).member("rateAfter", turn->rateAfter);
        out.end();
    } else {
        out.null();
    }
}

void printOddsTable(const Odds& odds, std::span<const TeamSpec> teams) {
    std::vector<std::vector<std::string>> rows{{"tick"}};
    for (const TeamOdds& team : odds.points.front().teams) {
        rows.front().push_back(nameOfTeam(teams, team.team));
    }
    rows.front().insert(rows.front().end(), {"drawn", "unfinished"});
    for (const OddsPoint& point : odds.points) {
        std::vector<std::string>& row = rows.emplace_back(1, std::to_string(point.tick));
        for (const TeamOdds& team : point.teams) {
            row.push_back(formatWinRate(team.winRate, team.confidence));
        }
        row.insert(row.end(), {std::to_string(point.draws), std::to_string(point.unfinished)});
    }
    printColumns(rows);
}

std::string describeTurn(const Odds& odds, std::span<const TeamSpec> teams) {
    if (const std::optional<TurningPoint>& turn = odds.turningPoint) {
        return fmt::format(
            "The turning point is from tick {} to {}, where the chance of {} goes from {:.0f}% to {:.0f}%.",
            turn->fromTick, turn->tick, nameOfTeam(teams, turn->team), turn->rateBefore * 100,
            turn->rateAfter * 100);
    }
    if (!odds.winners) {
        return "There is no turning point, as the run itself is undecided at its last tick.";
    }
    return odds.winners->empty() ? "There is no turning point, as the run itself is drawn."
                                 : "There is no turning point, as the winner's chance never jumps.";
}

} // namespace

void oddsCommand(const OddsRequest& request, Style style) {
    const RunSource source = startRun(request.setup).source();
    const Odds odds = blamingFile(request.setup.file, [&] {
        ProgressBar bar("Playing out");
        return computeOdds(source, request.plan, {request.setup.options.threads},
                           [&](double share) { bar.update(share); })
            .value();
    });
    if (style == Style::Json) {
        printJson([&](JsonWriter& out) { writeOdds(out, odds, request.plan.seeds); });
        return;
    }
    const std::vector<TeamSpec>& teams = source.battle->scenario.teams;
    printOddsTable(odds, teams);
    fmt::print("\nWin rates, of {} for each row. In brackets: the 95% confidence interval.\n{}\n",
               counted(request.plan.seeds, "seed"), describeTurn(odds, teams));
}

} // namespace muster::cli
