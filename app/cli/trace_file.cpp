#include "app/cli/trace_file.h"

#include <fmt/compile.h>

namespace muster::cli {
namespace {

/// A comma and four decimals, by way of integers: several times as fast as formatting a double, and never
/// "-0".
void appendColumn(fmt::memory_buffer& row, double value) {
    constexpr long long scale = 10'000;
    const long long scaled = std::llround(value * scale);
    const long long size = std::abs(scaled);
    row.append(std::string_view(scaled < 0 ? ",-" : ","));
    for (const long long part : {size / scale, scale + size % scale}) {
        const fmt::format_int digits(part);
        row.append(std::string_view(digits.data(), digits.size()));
    }
    // The leading 1, which kept the fraction's zeros, becomes the point.
    row[row.size() - 5] = '.';
}

} // namespace

TraceFile::TraceFile(const std::filesystem::path& file) : file_(file) {
    file_.write("tick,id,x,y,z,yaw,speed,team,health\n");
}

void TraceFile::addTick(const Simulation& simulation) {
    simulation.readPoses(poses_);
    fmt::memory_buffer row;
    for (const AgentPose& pose : poses_) {
        row.clear();
        fmt::format_to(fmt::appender(row), FMT_COMPILE("{},{}"), simulation.tick(), indexOf(pose.id));
        for (const double value : {pose.position.x, pose.position.y, pose.position.z, pose.yawDegrees(),
                                   length(as<double>(pose.velocity))}) {
            appendColumn(row, value);
        }
        fmt::format_to(fmt::appender(row), FMT_COMPILE(",{}"), indexOf(pose.team));
        appendColumn(row, pose.health);
        row.push_back('\n');
        file_.write({row.data(), row.size()});
    }
}

} // namespace muster::cli
