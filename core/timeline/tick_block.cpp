#include "core/timeline/tick_block.h"

#include "core/base/little_endian.h"
#include "core/sim/command_check.h"
#include "core/timeline/blocks.h"
#include "core/timeline/command_json.h"

#include <fmt/core.h>

namespace muster {
namespace {

/// Version 1 ignored these two fields.
void resetIgnoredFields(Command& command) {
    if (auto* place = std::get_if<PlaceCommand>(&command)) {
        Placement placement = *place->placement;
        placement.scale = 1;
        place->placement = std::make_shared<const Placement>(std::move(placement));
    } else if (auto* given = std::get_if<OrderCommand>(&command)) {
        Order order = *given->order;
        order.when = {};
        given->order = std::make_shared<const Order>(std::move(order));
    }
}

} // namespace

std::string tickBlockHead(Tick first) {
    std::string bytes;
    appendInteger(bytes, static_cast<std::uint32_t>(first));
    return bytes;
}

std::string tickBytes(Hash hash, std::string_view commands) {
    std::string bytes;
    appendInteger(bytes, static_cast<std::uint64_t>(hash));
    appendInteger(bytes, static_cast<std::uint32_t>(commands.size()));
    bytes += commands;
    return bytes;
}

std::string finishingBlock(Tick end, int version) {
    return blockBytes(recording_format::lastTicksLabel,
                      version == 1 ? fmt::format(R"({{"first":{},"hashes":[],"commands":[]}})", end)
                                   : tickBlockHead(end));
}

std::optional<TickBlock> parseTickBlock(std::string_view bytes) {
    if (bytes.size() < tickBlockHeadBytes) {
        return std::nullopt;
    }
    ByteReader reader(bytes, "is cut short");
    TickBlock block{reader.integer<std::uint32_t>(), {}, {}};
    while (reader.bytesLeft() >= tickHeadBytes) {
        block.hashes.push_back(reader.integer<Hash>());
        const auto size = reader.integer<std::uint32_t>();
        if (size > reader.bytesLeft()) {
            return std::nullopt;
        }
        block.commands.push_back(reader.take(size));
    }
    return reader.atEnd() ? std::optional(std::move(block)) : std::nullopt;
}

std::optional<TickBlock> parseVersion1Hashes(std::string_view text) {
    // The commands are nearly all of the text. As Muster wrote it they come last, and need not be parsed.
    const std::size_t end =
        text.starts_with(R"({"first":)") ? text.find(R"(],"commands":[)") : std::string_view::npos;
    const Json json = end != std::string_view::npos
                          ? parseJson(std::string(text.substr(0, end)) + "]}", "", {})
                          : parseJson(text, "commands", [](const Json& /*command*/) {});
    const Json* first = json.find("first");
    const Json* hashes = json.find("hashes");
    if (first == nullptr || first->as<double>() == nullptr || hashes == nullptr ||
        hashes->as<Json::Array>() == nullptr) {
        return std::nullopt;
    }
    TickBlock block{static_cast<std::int64_t>(std::clamp(*first->as<double>(), -1.0, 0x1p32)), {}, {}};
    for (const Json& hash : *hashes->as<Json::Array>()) {
        block.hashes.push_back(hashFromJson(hash, "hashes"));
    }
    return block;
}

CommandsByTick parseVersion1Commands(std::string_view text, const Scenario& scenario) {
    CommandsByTick commands;
    parseJson(text, "commands", [&](const Json& item) {
        auto [tick, command] = commandFromJson(item, scenario);
        resetIgnoredFields(command);
        checkCommand(command, scenario);
        commands[tick].push_back(std::move(command));
    });
    return commands;
}

} // namespace muster
