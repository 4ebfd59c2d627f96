// The commands that make many runs.
#pragma once

#include "app/cli/commands.h"
#include "core/trials/matchup_plan.h"
#include "core/trials/odds.h"

namespace muster::cli {

struct CheckRequest {
    std::vector<std::filesystem::path> files;
    std::optional<std::filesystem::path> junit;
    std::filesystem::path failures = "muster-failures";
    RunOptions options;
};

/// How a sweep's results are given.
struct SweepOutput {
    std::optional<std::filesystem::path> out;
    bool asCsv = false;
};

struct SweepRequest {
    std::filesystem::path file;
    /// Each is "PATH=VALUES".
    std::vector<std::string> axes;
    std::size_t seeds = 10;
    std::optional<std::uint64_t> firstSeed;
    Tick ticks = 0;
    int threads = 0;
    /// Counts from 1.
    std::size_t shard = 1;
    std::size_t shards = 1;
    std::optional<std::filesystem::path> journal;
    SweepOutput output;
};

struct MergeRequest {
    std::vector<std::filesystem::path> files;
    SweepOutput output;
};

struct MatchupsRequest {
    std::filesystem::path file;
    MatchupSettings settings;
    int threads = 0;
};

struct ShrinkRequest {
    RunSetup setup;
    IncidentKind incident{};
    std::optional<std::uint32_t> agent;
    Tick ticks = 0;
    std::filesystem::path out;
    bool isThorough = false;
};

struct OddsRequest {
    RunSetup setup;
    OddsPlan plan;
};

ExitStatus checkCommand(const CheckRequest& request, Style style);
void sweepCommand(const SweepRequest& request, Style style);
void mergeCommand(const MergeRequest& request, Style style);
void matchupsCommand(const MatchupsRequest& request, Style style);
void shrinkCommand(const ShrinkRequest& request, Style style);
void oddsCommand(const OddsRequest& request, Style style);

} // namespace muster::cli
