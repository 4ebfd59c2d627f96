// The run on show, in a form that other threads can play again.
#pragma once

#include "core/trials/run_source.h"
#include "editor_ui/document/run_controller.h"

namespace muster::editor {

/// With a recording's commands, and a fork's.
inline RunSource shownRunOf(const RunController& run) {
    RunSource source{run.battle(), run.start(), {}, run.horizon()};
    if (const auto& frame = run.frame(); frame && frame->runs.forked && !run.isCatchingUp()) {
        source.commands = frame->runs.latest()->history->commands();
    } else if (const std::shared_ptr<const ReplayLog> replay = run.replay()) {
        source.commands = replay->commands;
    }
    return source;
}

} // namespace muster::editor
