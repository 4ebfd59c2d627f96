// `muster matchups`: every fighting archetype against every other, at equal cost.
#include "app/cli/opening.h"
#include "app/cli/progress_bar.h"
#include "app/cli/text_table.h"
#include "app/cli/trial_commands.h"
#include "core/math/decimals.h"
#include "core/trials/matchups.h"

#include <fmt/format.h>

#include <cmath>

namespace muster::cli {
namespace {

void writeMatchup(JsonWriter& out, const MatchupRecord& record) {
    out.member("count", record.count).member("enemyCount", record.enemyCount);
    out.member("wins", record.wins).member("draws", record.draws).member("losses", record.losses);
    out.member("timeouts", record.timeouts).member("winRate", toFourDecimals(record.winRate()));
    out.member("left", toFourDecimals(record.left)).member("enemyLeft", toFourDecimals(record.enemyLeft));
    out.member("margin", toFourDecimals(record.margin()));
}

void writeMatchups(JsonWriter& out, const Matchups& matchups) {
    const MatchupPlan& plan = matchups.plan;
    out.member("seeds", plan.settings.seeds).member("size", plan.settings.size);
    out.member("seconds", plan.settings.seconds);
    out.key("archetypes").objects(plan.contenders, [&](const Contender& contender) {
        out.member("name", contender.name).member("cost", contender.cost);
        out.member("costAssumed", contender.isCostAssumed);
    });
    out.key("matchups").beginArray();
    for (std::size_t row = 0; row < plan.contenders.size(); ++row) {
        for (std::size_t column = 0; column < plan.contenders.size(); ++column) {
            if (const std::optional<MatchupRecord> record = matchups.recordOf(row, column)) {
                out.beginObject();
                out.member("archetype", plan.contenders[row].name)
                    .member("enemy", plan.contenders[column].name);
                writeMatchup(out, *record);
                out.end();
            }
        }
    }
    out.end();
}

void printMatrix(const Matchups& matchups) {
    const MatchupPlan& plan = matchups.plan;
    std::vector<std::vector<std::string>> rows{{"", "cost"}};
    std::ranges::transform(plan.contenders, std::back_inserter(rows.front()), &Contender::name);
    bool anyTimedOut = false;
    for (std::size_t row = 0; row < plan.contenders.size(); ++row) {
        const Contender& contender = plan.contenders[row];
        rows.push_back(
            {contender.name, fmt::format("{:.4g}{}", contender.cost, contender.isCostAssumed ? "?" : "")});
        for (std::size_t column = 0; column < plan.contenders.size(); ++column) {
            const std::optional<MatchupRecord> record = matchups.recordOf(row, column);
            const bool timedOut = record && record->timeouts > 0;
            anyTimedOut = anyTimedOut || timedOut;
            rows.back().push_back(!record ? "   -"
                                          : fmt::format("{:3.0f}% {:+4}{}", 100 * record->winRate(),
                                                        std::lround(100 * record->margin()),
                                                        timedOut ? "*" : ""));
        }
    }
    printColumns(rows);
    fmt::print("\nHow often the row beats the column at equal cost, of {}; a draw is half a win.\n"
               "Then the margin: the percentage of its cost that the row has left, less the column's.\n",
               counted(plan.battlesPerPairing(), "battle"));
    if (anyTimedOut) {
        fmt::print("* Some were still going after {} s, and were judged by the cost left.\n",
                   plan.settings.seconds);
    }
    if (const std::string assumed = describeAssumedCosts(plan); !assumed.empty()) {
        fmt::print("? {}\n", assumed);
    }
}

} // namespace

void matchupsCommand(const MatchupsRequest& request, Style style) {
    const Scenario scenario = openAndWarn(request.file).scenario;
    const Matchups matchups = blamingFile(request.file, [&] {
        Matchups played{planMatchups(scenario, request.settings)};
        ProgressBar bar("Playing matchups");
        playMatchups(scenario, played.plan, {request.threads},
                     [&](std::size_t battle, const MatchupVerdict& verdict) {
                         played.verdicts[battle] = verdict;
                         bar.update(static_cast<double>(played.verdicts.size()) /
                                    static_cast<double>(played.plan.battleCount()));
                     });
        return played;
    });
    if (style == Style::Json) {
        printJson([&](JsonWriter& out) { writeMatchups(out, matchups); });
    } else {
        printMatrix(matchups);
    }
}

} // namespace muster::cli
