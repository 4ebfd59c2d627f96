// What a peer can send: a block of frames, and the messages that carry it.
#include "core/base/input_error.h"
#include "core/live/live_message.h"
#include "core/timeline/frame_codec.h"
#include "tests/fuzz/parts.h"
#include "tests/fuzz/samples.h"
#include "tests/fuzz/target.h"
#include "tests/scenes/battle.h"

namespace muster::fuzz {
namespace {

constexpr Tick framesInSeed = 4;

std::vector<std::string> frameSeeds() {
    std::vector<std::string> seeds;
    for (const Scenario& battle : smallBattles()) {
        const auto simulation = scenes::runOf(battle);
        FrameEncoder encoder;
        const std::array<Command, 1> removal{RemoveCommand{AgentId{1}}};
        for (DrawnFrame frame; simulation->tick() < framesInSeed; simulation->step(removal)) {
            simulation->readFrame(frame);
            encoder.add(frame);
        }
        seeds.push_back(joined(partsOfColumns(encoder.columns())));
    }
    return seeds;
}

void readFrames(std::string_view input) {
    FrameDecoder decoder(columnsIn(partsOf(input)), 0);
    for (const Tick tick : {1, 0, framesInSeed - 1}) {
        const DrawnFrame& frame = decoder.at(tick);
        require(std::ranges::adjacent_find(frame.agents, std::greater_equal(), &DrawnAgent::id) ==
                    frame.agents.end(),
                "ids rise");
        for (const DrawnAgent& agent : frame.agents) {
            const AgentPose pose = frame.poseOf(agent);
            require(std::isfinite(pose.position.x + pose.up.z + pose.heading.x + pose.radius),
                    "a pose is finite");
        }
        frame.projectiles();
    }
}

std::vector<std::string> liveSeeds() {
    return {liveMessageBytes(LiveMessageKind::Hello, std::string(liveGreeting) + "a secret") +
                liveMessageBytes(LiveMessageKind::Ping, {}),
            liveMessageBytes(LiveMessageKind::Status, LiveStatus{true, true}.payload()) +
                liveMessageBytes(LiveMessageKind::Blocks, "bytes") +
                liveMessageBytes(LiveMessageKind::Whole, {})};
}

void readLiveMessages(std::string_view input) {
    LiveMessageReader reader;
    std::string again;
    // In uneven pieces, as a socket gives them.
    for (std::size_t offset = 0, size = 1; offset < input.size(); offset += size++) {
        reader.add(input.substr(offset, size));
        while (const std::optional<LiveMessage> message = reader.next()) {
            if (message->kind == LiveMessageKind::Status) {
                LiveStatus::fromPayload(message->payload);
            }
            again += liveMessageBytes(message->kind, message->payload);
        }
    }
    require(input.starts_with(again), "messages read back as they were written");
}

} // namespace

Target framesTarget() {
    return {"frames", frameSeeds, readFrames};
}

Target liveTarget() {
    return {"live", liveSeeds, readLiveMessages};
}

} // namespace muster::fuzz
