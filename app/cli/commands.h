// The commands, a file each. One prints its result in the style asked for, or throws InputError.
#pragma once

#include "app/cli/command_line.h"
#include "app/cli/output.h"
#include "core/export/exports.h"
#include "core/sim/simulation.h"

namespace muster::cli {

/// What to simulate, and how.
struct RunSetup {
    std::filesystem::path file;
    std::optional<MathMode> math;
    std::optional<std::uint64_t> seed;
    RunOptions options;
};

struct RunRequest {
    RunSetup setup;
    Tick ticks = 0;
    std::optional<std::filesystem::path> trace;
    Tick traceEvery = 1;
    std::optional<std::filesystem::path> record;
    bool noFrames = false;
    std::optional<std::filesystem::path> save;
    std::optional<std::filesystem::path> commands;
    bool incidents = false;
};

struct ReplayRequest {
    RunSetup setup;
    std::optional<Tick> tick;
};

struct FrameRequest {
    std::filesystem::path file;
    Tick tick = 0;
};

struct DiffRequest {
    std::filesystem::path first;
    std::filesystem::path second;
    std::optional<Tick> ticks;
};

struct ExplainRequest {
    RunSetup setup;
    AgentId agent{};
    Tick tick = 0;
};

struct PathRequest {
    std::filesystem::path file;
    /// How long to wait for spawners' waves.
    std::optional<Tick> ticks;
};

struct ExportRequest {
    std::filesystem::path file;
    ExportTarget target = ExportTarget::Pack;
    std::filesystem::path out;
};

struct TableRequest {
    std::filesystem::path file;
    /// A CSV file. Without one, the table is printed.
    std::optional<std::filesystem::path> apply;
    std::filesystem::path out;
};

void tableCommand(const TableRequest& request, Style style);
void validateCommand(const std::filesystem::path& file, Style style);
void runCommand(const RunRequest& request, Style style);
void explainCommand(const ExplainRequest& request, Style style);
ExitStatus replayCommand(const ReplayRequest& request, Style style);
void frameCommand(const FrameRequest& request, Style style);
ExitStatus diffCommand(const DiffRequest& request, Style style);
void pathCommand(const PathRequest& request, Style style);
void exportCommand(const ExportRequest& request, Style style);
void schemaCommand(Style style);

} // namespace muster::cli
