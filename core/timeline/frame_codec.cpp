#include "core/timeline/frame_codec.h"

#include "core/base/assert.h"
#include "core/base/input_error.h"
#include "core/base/limits.h"
#include "core/platform/compiler.h"
#include "core/scenario/scenario.h"
#include "core/state/state_walk.h"

namespace muster {
namespace {

constexpr std::string_view frameColumn = "frame";

/// Where an agent is that has just appeared, or whose forecast is off by more than a byte holds.
struct DrawnJump {
    DrawnVector<std::int32_t> position;
    DrawnVector<std::int16_t> step;

    static constexpr void describeState(auto& field) {
        field(&DrawnJump::position, "position");
        field(&DrawnJump::step, "step");
    }
};

/// Rising numbers, each as how many were passed over since the last. Those are small, and often zero.
struct RisingNumbers {
    std::vector<std::uint32_t> skips;

    /// `next` is one past the last that was added.
    void add(std::uint32_t number, std::uint32_t& next) {
        skips.push_back(number - std::exchange(next, number + 1));
    }

    static constexpr void describeState(auto& field) { field(&RisingNumbers::skips, "skips"); }
};

template <typename Value>
struct RowChanges {
    RisingNumbers rows;
    std::vector<Value> values;

    void add(std::uint32_t row, const Value& value, std::uint32_t& next) {
        rows.add(row, next);
        values.push_back(value);
    }

    static constexpr void describeState(auto& field) {
        field(&RowChanges::rows, "rows");
        field(&RowChanges::values, "values");
    }
};

struct FrameDelta {
    /// Its flights are only the new ones. They follow those of the frame before that go on.
    DrawnScene scene;
    RisingNumbers flying;
    /// Rows of the frame before.
    RisingNumbers gone;
    /// Ids, which follow all that stay. A new agent starts with the look and the body of the row before it.
    RisingNumbers added;
    /// For every row: the change of its step and of its yaw.
    std::vector<std::int8_t> x;
    std::vector<std::int8_t> y;
    std::vector<std::int8_t> z;
    std::vector<std::uint8_t> yaw;
    RowChanges<DrawnJump> jumps;
    /// With the change of health in place of the health, since it is mostly something else that has changed.
    RowChanges<DrawnLook> looks;
    RowChanges<DrawnBody> bodies;

    static constexpr void describeState(auto& field) {
        field(&FrameDelta::scene, "scene");
        field(&FrameDelta::flying, "flying");
        field(&FrameDelta::gone, "gone");
        field(&FrameDelta::added, "added");
        field(&FrameDelta::x, "x");
        field(&FrameDelta::y, "y");
        field(&FrameDelta::z, "z");
        field(&FrameDelta::yaw, "yaw");
        field(&FrameDelta::jumps, "jumps");
        field(&FrameDelta::looks, "looks");
        field(&FrameDelta::bodies, "bodies");
    }
};

/// Bit for bit, which takes a few instructions where comparing each float takes many.
bool isSameBody(const DrawnBody& a, const DrawnBody& b) {
    const auto sizesOf = [](const DrawnBody& body) {
        return std::as_bytes(std::span(&body, 1)).subspan(offsetof(DrawnBody, radius));
    };
    return a.archetype == b.archetype && a.team == b.team &&
           std::memcmp(sizesOf(a).data(), sizesOf(b).data(), sizesOf(a).size()) == 0;
}

/// Builds a delta from a frame's rows, in order.
class DeltaWriter {
public:
    explicit DeltaWriter(const DrawnFrame& frame) {
        const std::size_t rows = frame.agents.size();
        delta_.scene = frame.scene;
        delta_.x.resize(rows);
        delta_.y.resize(rows);
        delta_.z.resize(rows);
        delta_.yaw.resize(rows);
    }

    const FrameDelta& delta() const { return delta_; }

    void keepFlights(std::span<const DrawnFlight> earlier) {
        std::vector<DrawnFlight>& flights = delta_.scene.flights;
        auto added = flights.begin();
        for (std::uint32_t row = 0, next = 0; row < earlier.size() && added != flights.end(); ++row) {
            if (earlier[row] == *added) {
                delta_.flying.add(row, next);
                ++added;
            }
        }
        flights.erase(flights.begin(), added);
    }

    /// For the agents of `earlier`, which come first in `agents` unless they have gone. Returns how many
    /// stay.
    MUSTER_FLATTEN std::uint32_t keepAll(std::span<DrawnAgent> agents, std::span<const DrawnAgent> earlier) {
        // A store of a byte might change any member, so the loop keeps what it needs in locals.
        const Cursor out = cursor();
        std::uint32_t row = 0;
        for (std::uint32_t earlierRow = 0; const DrawnAgent& before : earlier) {
            if (row < agents.size() && agents[row].id == before.id) [[likely]] {
                keep(out, row, agents[row], before);
                ++row;
            } else {
                delta_.gone.add(earlierRow, nextGone_);
            }
            ++earlierRow;
        }
        return row;
    }

    void addAll(std::span<const DrawnAgent> agents, std::uint32_t firstRow) {
        const Cursor out = cursor();
        delta_.added.skips.reserve(agents.size() - firstRow);
        for (std::uint32_t row = firstRow; row < agents.size(); ++row) {
            delta_.added.add(indexOf(agents[row].id), nextId_);
            delta_.jumps.add(row, {agents[row].position, agents[row].step}, nextJump_);
            out.yaw[row] = agents[row].yaw;
            noteChanges(row, agents[row], row > 0 ? agents[row - 1] : DrawnAgent());
        }
    }

private:
    struct Cursor {
        std::int8_t* x;
        std::int8_t* y;
        std::int8_t* z;
        std::uint8_t* yaw;
    };

    Cursor cursor() { return {delta_.x.data(), delta_.y.data(), delta_.z.data(), delta_.yaw.data()}; }

    /// Gives the agent the step that a decoder will find, since the next forecast starts from that.
    void keep(const Cursor& out, std::uint32_t row, DrawnAgent& agent, const DrawnAgent& before) {
        // Unsigned, so they wrap as the decoder's sums do, and one test covers the range of all three.
        const auto less = [](auto to, auto from) {
            return static_cast<std::uint32_t>(to) - static_cast<std::uint32_t>(from);
        };
        const auto allFit = [](std::uint32_t half, auto... values) {
            return ((values + half) | ...) < 2 * half;
        };
        const std::uint32_t x = less(agent.position.x, before.position.x);
        const std::uint32_t y = less(agent.position.y, before.position.y);
        const std::uint32_t z = less(agent.position.z, before.position.z);
        const std::uint32_t xChange = less(x, before.step.x);
        const std::uint32_t yChange = less(y, before.step.y);
        const std::uint32_t zChange = less(z, before.step.z);
        if (allFit(INT8_MAX + 1, xChange, yChange, zChange) && allFit(INT16_MAX + 1, x, y, z)) [[likely]] {
            agent.step = {static_cast<std::int16_t>(x), static_cast<std::int16_t>(y),
                          static_cast<std::int16_t>(z)};
            out.x[row] = static_cast<std::int8_t>(xChange);
            out.y[row] = static_cast<std::int8_t>(yChange);
            out.z[row] = static_cast<std::int8_t>(zChange);
        } else {
            delta_.jumps.add(row, {agent.position, agent.step}, nextJump_);
        }
        out.yaw[row] = static_cast<std::uint8_t>(agent.yaw - before.yaw);
        noteChanges(row, agent, before);
    }

    void noteChanges(std::uint32_t row, const DrawnAgent& agent, const DrawnAgent& forecast) {
        static_assert(std::has_unique_object_representations_v<DrawnLook>);
        if (std::memcmp(&agent.look, &forecast.look, sizeof(DrawnLook)) != 0) {
            delta_.looks.add(row, agent.look, nextLook_);
            delta_.looks.values.back().health =
                static_cast<std::uint16_t>(agent.look.health - forecast.look.health);
        }
        if (!isSameBody(agent.body, forecast.body)) [[unlikely]] {
            delta_.bodies.add(row, agent.body, nextBody_);
        }
    }

    FrameDelta delta_;
    std::uint32_t nextGone_ = 0;
    std::uint32_t nextId_ = 0;
    std::uint32_t nextJump_ = 0;
    std::uint32_t nextLook_ = 0;
    std::uint32_t nextBody_ = 0;
};

void requireOfFrame(bool holds, std::string_view cause) {
    if (!holds) {
        throw InputError({}, "", "the frame is damaged: " + std::string(cause));
    }
}

/// Calls `visit(number, place)` with each of the numbers, which must be below `end`.
void forEachNumber(const RisingNumbers& numbers, std::uint64_t end, const auto& visit) {
    std::uint64_t next = 0;
    for (std::size_t place = 0; place < numbers.skips.size(); ++place) {
        next += numbers.skips[place];
        requireOfFrame(next < end, "a row or an id is out of range");
        visit(static_cast<std::uint32_t>(next++), place);
    }
}

void removeGone(std::vector<DrawnAgent>& agents, const RisingNumbers& gone) {
    auto kept = agents.begin();
    auto unread = agents.begin();
    forEachNumber(gone, agents.size(), [&](std::uint32_t row, std::size_t place) {
        kept = place == 0 ? agents.begin() + row : std::move(unread, agents.begin() + row, kept);
        unread = agents.begin() + row + 1;
    });
    agents.erase(kept, unread);
}

void appendAdded(std::vector<DrawnAgent>& agents, const RisingNumbers& added) {
    requireOfFrame(agents.size() + added.skips.size() <= 2 * limits::agents, "it has too many agents");
    agents.reserve(agents.size() + added.skips.size());
    forEachNumber(added, UINT32_MAX, [&](std::uint32_t id, std::size_t /*place*/) {
        requireOfFrame(agents.empty() || indexOf(agents.back().id) < id, "its ids are out of order");
        agents.emplace_back().id = static_cast<AgentId>(id);
    });
}

void applyChange(DrawnLook& look, DrawnLook change) {
    change.health += look.health;
    look = change;
}

void applyChange(DrawnBody& body, const DrawnBody& change) {
    body = change;
}

/// The rows from `firstAdded` on start with the value of the row before.
template <typename Value>
void applyChanges(std::span<DrawnAgent> agents, Value DrawnAgent::* member, const RowChanges<Value>& changes,
                  std::size_t firstAdded) {
    requireOfFrame(changes.values.size() == changes.rows.skips.size(), "its lists differ in length");
    std::size_t unset = std::max<std::size_t>(firstAdded, 1);
    const auto repeatUpTo = [&](std::size_t end) {
        for (; unset < end; ++unset) {
            agents[unset].*member = agents[unset - 1].*member;
        }
    };
    forEachNumber(changes.rows, agents.size(), [&](std::uint32_t row, std::size_t place) {
        repeatUpTo(row + 1);
        applyChange(agents[row].*member, changes.values[place]);
    });
    repeatUpTo(agents.size());
}

void applyMotion(std::span<DrawnAgent> agents, const FrameDelta& delta) {
    const std::size_t rows = agents.size();
    requireOfFrame(delta.x.size() == rows && delta.y.size() == rows && delta.z.size() == rows &&
                       delta.yaw.size() == rows && delta.jumps.values.size() == delta.jumps.rows.skips.size(),
                   "its lists differ in length");
    // The sums are wide, and wrap when they are stored, so that no file can make them overflow.
    const auto advance = [](std::int32_t& position, std::int16_t& step, std::int8_t change) {
        step = static_cast<std::int16_t>(step + change);
        position = static_cast<std::int32_t>(std::int64_t{position} + step);
    };
    for (std::size_t row = 0; DrawnAgent & agent : agents) {
        advance(agent.position.x, agent.step.x, delta.x[row]);
        advance(agent.position.y, agent.step.y, delta.y[row]);
        advance(agent.position.z, agent.step.z, delta.z[row]);
        agent.yaw += delta.yaw[row++];
    }
    forEachNumber(delta.jumps.rows, rows, [&](std::uint32_t row, std::size_t place) {
        agents[row].position = delta.jumps.values[place].position;
        agents[row].step = delta.jumps.values[place].step;
    });
}

void checkNumbers(const FrameDelta& delta) {
    const DrawnScene& scene = delta.scene;
    const auto sumOf = [](auto point) { return point.x + point.y + point.z; };
    const auto isFinite = [&](const DrawnFlight& flight) {
        return std::isfinite(sumOf(flight.from) + sumOf(flight.to) + flight.peak + flight.leaves +
                             flight.lands);
    };
    const auto isShare = [](const auto& gate) { return gate.second >= 0 && gate.second <= 1; };
    requireOfFrame(scene.tickRate > 0 && std::isfinite(sumOf(scene.origin)) &&
                       std::ranges::all_of(scene.flights, isFinite) &&
                       std::ranges::all_of(scene.gateHealth, isShare) &&
                       !findWildNumber(StateView::of(frameColumn, delta.bodies.values)),
                   "a number is out of range");
}

void applyDelta(DrawnFrame& frame, FrameDelta delta) {
    checkNumbers(delta);
    removeGone(frame.agents, delta.gone);
    const std::size_t firstAdded = frame.agents.size();
    appendAdded(frame.agents, delta.added);
    applyMotion(frame.agents, delta);
    applyChanges(frame.agents, &DrawnAgent::look, delta.looks, firstAdded);
    applyChanges(frame.agents, &DrawnAgent::body, delta.bodies, firstAdded);
    std::vector<DrawnFlight> flights;
    forEachNumber(delta.flying, frame.scene.flights.size(), [&](std::uint32_t row, std::size_t /*place*/) {
        flights.push_back(frame.scene.flights[row]);
    });
    frame.scene = std::move(delta.scene);
    frame.scene.flights.insert(frame.scene.flights.begin(), flights.begin(), flights.end());
}

} // namespace

void FrameEncoder::add(DrawnFrame& frame) {
    DeltaWriter out(frame);
    out.keepFlights(previous_.scene.flights);
    out.addAll(frame.agents, out.keepAll(frame.agents, previous_.agents));
    writer_.add(frameColumn, out.delta());
    std::swap(previous_.agents, frame.agents);
    previous_.scene.flights = frame.scene.flights;
}

FrameDecoder::FrameDecoder(std::string columns, Tick first) : columns_(std::move(columns)), first_(first) {}

const DrawnFrame& FrameDecoder::at(Tick tick) {
    MUSTER_ASSERT(tick >= first_);
    requireOfFrame(tick - first_ < mostFramesInBlock, "its block is too long");
    std::optional<ColumnReader> reader = std::exchange(reader_, std::nullopt);
    if (!reader || tick < frame_.scene.tick) {
        reader.emplace(columns_);
        frame_.scene.tick = first_ - 1;
        frame_.scene.flights.clear();
        frame_.agents.clear();
    }
    while (frame_.scene.tick < tick) {
        auto delta = reader->read<FrameDelta>(frameColumn);
        requireOfFrame(delta.scene.tick == frame_.scene.tick + 1, "it is of another tick");
        applyDelta(frame_, std::move(delta));
    }
    reader_ = std::move(reader);
    return frame_;
}

void checkFrameFits(const DrawnFrame& frame, const Scenario& scenario) {
    const auto isKnown = [&](ArchetypeId archetype) {
        return indexOf(archetype) < scenario.archetypes.size();
    };
    const auto isGate = [&](const auto& entry) { return indexOf(entry.first) < scenario.map.gates.size(); };
    requireOfFrame(
        std::ranges::all_of(frame.agents,
                            [&](const DrawnAgent& agent) { return isKnown(agent.body.archetype); }) &&
            std::ranges::all_of(frame.scene.flights, isKnown, &DrawnFlight::archetype) &&
            std::ranges::all_of(frame.scene.gatesOpenFor, isGate) &&
            std::ranges::all_of(frame.scene.gateHealth, isGate),
        "it names an archetype or a gate that its battle lacks");
}

} // namespace muster
