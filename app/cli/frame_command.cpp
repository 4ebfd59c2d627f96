// `muster frame`: where every agent was in one tick of a recording.
#include "app/cli/opening.h"
#include "app/cli/progress_bar.h"
#include "core/sim/drawn_frame.h"

#include <fmt/format.h>

namespace muster::cli {
namespace {

/// For a recording of commands and hashes alone.
DrawnFrame simulateFrame(const FrameRequest& request) {
    printProblems({{request.file, "", "the recording has no frame of this tick, so it is run again",
                    Severity::Warning}});
    const StartedRun run =
        startRun({.file = request.file, .math = {}, .seed = {}, .options = {}}, {}, request.tick);
    for (ProgressBar progress("Running"); run.simulation->tick() < request.tick;) {
        run.simulation->step(run.nextCommands());
        progress.update(static_cast<double>(run.simulation->tick()) / request.tick);
    }
    if (!run.replay->agreesWith(*run.simulation)) {
        throw InputError(request.file, "--tick",
                         "the recording has no frame of this tick, and this version does not reproduce it");
    }
    DrawnFrame frame;
    run.simulation->readFrame(frame);
    return frame;
}

/// With no more digits than a frame holds.
double roundedHealth(const AgentPose& pose) {
    constexpr double steps = 1e5;
    return std::round(pose.health * steps) / steps;
}

double roundedYaw(const AgentPose& pose) {
    constexpr double steps = 100;
    return std::round(pose.yawDegrees() * steps) / steps;
}

void printFrame(const DrawnFrame& frame, Style style) {
    std::vector<AgentPose> poses;
    for (const DrawnAgent& agent : frame.agents) {
        if (agent.isAlive()) {
            poses.push_back(frame.poseOf(agent));
        }
    }
    if (style == Style::Json) {
        printJson([&](JsonWriter& out) {
            out.member("tick", frame.scene.tick);
            out.key("agents").objects(poses, [&](const AgentPose& pose) {
                out.member("id", pose.id).member("position", coordinatesOf(pose.position));
                out.member("yaw", roundedYaw(pose))
                    .member("team", pose.team)
                    .member("health", roundedHealth(pose));
            });
        });
        return;
    }
    fmt::print("Tick {} has {}.\n{:>8}{:>11}{:>11}{:>9}{:>6}{:>6}{:>8}\n", frame.scene.tick,
               counted(poses.size(), "living agent"), "id", "x", "y", "z", "yaw", "team", "health");
    for (const AgentPose& pose : poses) {
        fmt::print("{:8} {:10.2f} {:10.2f} {:8.2f}{:6.0f}{:6}{:7.0f}%\n", indexOf(pose.id), pose.position.x,
                   pose.position.y, pose.position.z, pose.yawDegrees(), indexOf(pose.team),
                   100 * pose.health);
    }
}

} // namespace

void frameCommand(const FrameRequest& request, Style style) {
    const std::shared_ptr<const RecordingFile> recording = openRecordingFile(request.file);
    refuseUnrecorded(*recording, request.tick);
    FrameReader reader(recording);
    if (const DrawnFrame* frame = blamingFile(request.file, [&] { return reader.at(request.tick); })) {
        printFrame(*frame, style);
    } else {
        printFrame(simulateFrame(request), style);
    }
}

} // namespace muster::cli
