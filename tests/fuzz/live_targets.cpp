// What a peer can send: a block of frames, and the messages that carry it.
#include "core/base/input_error.h"
#include "core/live/live_message.h"
#include "core/timeline/frame_codec.h"
#include "tests/fuzz/parts.h"
#include "tests/fuzz/samples.h"
#include "tests/fuzz/target.h"
#include "tests/scenes/battle.h"
#include "tests/scenes/stored_columns.h"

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
        std::vector<Part> parts;
        for (const scenes::StoredColumn& column : scenes::splitColumns(encoder.columns())) {
            parts.push_back({column.name, scenes::bytesOfColumn(column)});
        }
        seeds.push_back(joined(parts));
    }
    return seeds;
}

void readFrames(std::string_view input) {
    std::string columns;
    for (const Part& part : partsOf(input)) {
        columns += part.content;
    }
    FrameDecoder decoder(std::move(columns), 0);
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
