#include "core/platform/compiler.h"
#include "core/sim/command_fields.h"
#include "core/timeline/bit_stream.h"
#include "core/timeline/command_binary.h"
#include <utility>

namespace muster {
namespace {

class BatchWriter {
public:
    explicit BatchWriter(const FileNumbers& numbers) : numbers_(numbers) {}

    std::string writeBatch(std::span<const Command> commands) && {
        bits_.write(command_format::marker, 8);
        writeNumber(command_format::version);
        while (!commands.empty()) {
            const std::size_t written =
                std::visit([&]<typename Kind>(const Kind& /*first*/) { return writeGroup<Kind>(commands); },
                           commands[0]);
            commands = commands.subspan(written);
        }
        writeNumber(0);
        return std::move(bits_).take();
    }

private:
    using Series = command_format::Series;

    /// Writes the commands of one kind that come first, and returns how many they are.
    template <typename Kind>
    std::size_t writeGroup(std::span<const Command> commands) {
        return writeEach<Kind>(commands);
    }
    template <typename Kind>
        requires comesPerAgent<Kind>
    MUSTER_FLATTEN std::size_t writeGroup(std::span<const Command> commands) {
        return writeEach<Kind>(commands);
    }

    template <typename Kind>
    std::size_t writeEach(std::span<const Command> commands) {
        const auto isOfKind = [](const Command& command) { return std::holds_alternative<Kind>(command); };
        const std::size_t count = std::ranges::find_if_not(commands, isOfKind) - commands.begin();
        writeNumber(count);
        writeNumber(commands[0].index());
        writeNumber(commandFields<Kind>().size());
        for (const Command& command : commands.first(count)) {
            writeFields(std::get<Kind>(command));
        }
        return count;
    }

    void writeFields(const auto& owner) {
        forEachField(owner,
                     [this](const auto& member, const CommandField& field) { this->write(member, field); });
    }

    bool writeFlag(bool flag) {
        bits_.write(flag ? 1 : 0, 1);
        return flag;
    }

    void writeNumber(std::uint64_t number) {
        for (; number >= 0x80U; number >>= 7U) {
            bits_.write((number & 0x7FU) | 0x80U, 8);
        }
        bits_.write(number, 8);
    }

    void writeText(std::string_view text) {
        writeNumber(text.size());
        for (const unsigned char byte : text) {
            bits_.write(byte, 8);
        }
    }

    void writeStep(Series& series, std::int64_t value) {
        // Stating a width costs bits, so one is kept until it is this much too wide.
        constexpr unsigned slack = 8;
        const std::int64_t step = value - static_cast<std::int64_t>(std::exchange(series.last, value));
        const auto zigzag = static_cast<std::uint64_t>((step * 2) ^ (step < 0 ? -1 : 0));
        const unsigned width = std::max(static_cast<unsigned>(std::bit_width(zigzag)), Series::leastWidth);
        if (width <= series.width && series.width <= width + slack) {
            bits_.write(zigzag << 1U, 1 + series.width);
        } else {
            series.width = width;
            bits_.write((width << 1U) | 1U, 1 + Series::widthBits);
            bits_.write(zigzag, width);
        }
    }

    template <WholeNumber Type>
    void write(Type value, const CommandField& field) {
        const auto number = static_cast<IntegerOf<Type>>(value);
        field.choices.empty() ? writeNumber(number) : writeText(field.choices.at(number));
    }

    void write(bool flag, const CommandField& /*field*/) { writeFlag(flag); }
    void write(const std::string& text, const CommandField& /*field*/) { writeText(text); }
    void write(const JsonText& json, const CommandField& /*field*/) { writeText(json.text); }
    void write(const Note& note, const CommandField& /*field*/) {
        if (writeFlag(!note.empty())) {
            writeText(note.text());
        }
    }
    template <typename Item>
    void write(const ValueList<Item>& list, const CommandField& field) {
        write(list.items(), field);
    }
    void write(GateId id, const CommandField& /*field*/) { writeNumber(numbers_.gates.numberOf(id)); }
    void write(ArchetypeId id, const CommandField& /*field*/) {
        writeNumber(numbers_.archetypes.numberOf(id));
    }

    /// Exact. Most games' numbers began as floats, and those take half the room.
    void write(double number, const CommandField& /*field*/) {
        const auto bits = std::bit_cast<std::uint64_t>(number);
        if (!writeFlag(bits != 0)) {
            return;
        }
        if (writeFlag(std::abs(number) <= std::numeric_limits<float>::max() &&
                      static_cast<float>(number) == number)) {
            bits_.write(std::bit_cast<std::uint32_t>(static_cast<float>(number)), 32);
        } else {
            bits_.write(bits & UINT32_MAX, 32);
            bits_.write(bits >> 32U, 32);
        }
    }

    void write(Vec2d v, const CommandField& field) {
        write(v.x, field);
        write(v.y, field);
    }

    void write(Vec3d v, const CommandField& field) {
        write(v.xy(), field);
        write(v.z, field);
    }

    void write(const Bounds& bounds, const CommandField& field) {
        write(bounds.min, field);
        write(bounds.max, field);
    }

    void write(const Point& point, const CommandField& field) {
        if (!field.isOnGrid) {
            write(point.xy, field);
            write(point.z, field);
            return;
        }
        writeStep(series_.x, toGrid(point.xy.x));
        writeStep(series_.y, toGrid(point.xy.y));
        if (writeFlag(point.z.has_value())) {
            writeStep(series_.z, toGrid(point.z.value_or(0)));
        }
    }

    void write(const AgentList& agents, const CommandField& /*field*/) {
        if (writeFlag(agents.size() != 1)) {
            writeNumber(agents.size());
        }
        for (const AgentId agent : agents) {
            writeStep(series_.agents, indexOf(agent));
        }
    }

    template <typename Item>
    void write(const std::vector<Item>& items, const CommandField& field) {
        writeNumber(items.size());
        for (const Item& item : items) {
            if constexpr (WholeNumber<Item>) {
                writeStep(series_.agents, static_cast<IntegerOf<Item>>(item));
            } else {
                write(item, field);
            }
        }
    }

    template <typename Item>
    void write(const std::optional<Item>& item, const CommandField& field) {
        writeFlag(item.has_value());
        if (item) {
            write(*item, field);
        }
    }

    template <typename Item>
    void write(const std::shared_ptr<const Item>& item, const CommandField& field) {
        write(*item, field);
    }

    template <HasFields Struct>
    void write(const Struct& group, const CommandField& /*field*/) {
        writeNumber(commandFields<Struct>().size());
        writeFields(group);
    }

    const FileNumbers& numbers_;
    BitWriter bits_;
    command_format::BatchSeries series_;
};

} // namespace

std::string encodeCommands(std::span<const Command> commands, const FileNumbers& numbers) {
    return commands.empty() ? std::string() : BatchWriter(numbers).writeBatch(commands);
}

} // namespace muster
