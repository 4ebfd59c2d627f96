// muster.h: recordings, and editors that attach.
#include "core/api/arguments.h"
#include "core/api/objects.h"
#include "core/platform/paths.h"

#include <fmt/core.h>

using namespace muster;
using namespace muster::api;

namespace {

constexpr double longestRecentSeconds = 600;
constexpr std::size_t longestAddressBytes = 64;

ListenSettings listenSettingsOf(const muster_listen_def& def) {
    refuseReserved(def.reserved);
    ListenSettings settings{.address = {},
                            .token = textOf(def.token, longestTokenBytes, "token"),
                            .allowsControl = def.allow_control != 0};
    if (settings.token.size() < shortestTokenBytes) {
        refuseArgument("token", fmt::format("must have at least {} bytes", shortestTokenBytes));
    }
    settings.address.port = static_cast<std::uint16_t>(within(def.port, 0, UINT16_MAX, "port"));
    if (def.address != nullptr) {
        settings.address.host = textOf(def.address, longestAddressBytes, "address");
    }
    return settings;
}

} // namespace

muster_result muster_start_recording(muster_sim sim, const char* path) {
    return withSim(sim, [&](SimObject& object) {
        object.run.recordingsBetweenTicks().startFile(toPath(&required(path, "path")),
                                                      RecordedContent::Everything);
    });
}

muster_result muster_start_recording_commands(muster_sim sim, const char* path) {
    return withSim(sim, [&](SimObject& object) {
        object.run.recordingsBetweenTicks().startFile(toPath(&required(path, "path")),
                                                      RecordedContent::CommandsAndHashes);
    });
}

muster_result muster_finish_recording(muster_sim sim) {
    return withSim(sim, [](SimObject& object) { object.run.recordings().finishFile(); });
}

muster_result muster_keep_recent(muster_sim sim, double seconds) {
    return withSim(sim, [&](SimObject& object) {
        object.run.recordingsBetweenTicks().keepRecent(within(seconds, {0, longestRecentSeconds}, "seconds"));
    });
}

muster_result muster_write_recent(muster_sim sim, const char* path) {
    return withSim(sim, [&](SimObject& object) {
        object.run.recordings().writeRecent(toPath(&required(path, "path")));
    });
}

muster_result muster_finish_writing_recent(muster_sim sim) {
    return withSim(sim, [](SimObject& object) { object.run.recordings().finishWritingRecent(); });
}

muster_result muster_listen(muster_sim sim, const muster_listen_def* def, int32_t* port) {
    return withSim(sim, [&](SimObject& object) {
        ListenSettings settings =
            listenSettingsOf(definitionIn(def, MUSTER_SIZE_THROUGH(muster_listen_def, reserved)));
        const std::uint16_t taken = object.run.recordingsBetweenTicks().listen(std::move(settings));
        if (port != nullptr) {
            *port = taken;
        }
    });
}

muster_result muster_stop_listening(muster_sim sim) {
    return withSim(sim, [](SimObject& object) { object.run.recordings().stopListening(); });
}

muster_result muster_poll_editor(muster_sim sim, muster_bool* held) {
    return withSim(sim, [&](SimObject& object) {
        muster_bool& out = required(held, "held");
        const EditorRequests requests = object.run.recordingsBetweenTicks().takeEditorRequests();
        if (!requests.commands.empty()) {
            object.run.enqueue(requests.commands);
        }
        out = requests.holds ? 1 : 0;
    });
}
