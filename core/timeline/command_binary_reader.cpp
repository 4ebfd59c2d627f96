#include "core/base/spelling.h"
#include "core/platform/compiler.h"
#include "core/sim/command_fields.h"
#include "core/timeline/bit_stream.h"
#include "core/timeline/command_binary.h"

#include <fmt/format.h>
#include <utility>

namespace muster {
namespace {

/// It never allocates by a stated count: a list grows only as its items are read.
class BatchReader {
public:
    BatchReader(std::string_view bytes, const FileNumbers& numbers) : bits_(bytes), numbers_(numbers) {}

    std::size_t readBatch(std::vector<Command>& commands) {
        bits_.read(8);
        if (const std::uint64_t version = readNumber(); version != command_format::version) {
            refuse(fmt::format("is in version {} of the binary form; this Muster reads version {}", version,
                               command_format::version));
        }
        for (std::uint64_t count = readNumber(); count > 0; count = readNumber()) {
            if (count > limits::commands - std::min(commands.size(), limits::commands)) {
                refuse(fmt::format("would pass the limit of {} commands in a tick", limits::commands));
            }
            const std::uint64_t kind = readNumber();
            if (kind >= commandKinds().size()) {
                refuse(fmt::format("is of kind {}, which needs a newer Muster", kind));
            }
            std::visit([&]<typename Kind>(const Kind& /*kind*/) { readGroup<Kind>(count, commands); },
                       commandKinds()[kind]);
        }
        return bits_.bytesRead();
    }

private:
    using Series = command_format::Series;

    [[noreturn]] MUSTER_NOINLINE static void refuse(std::string cause) {
        throw InputError({}, "", std::move(cause));
    }

    [[noreturn]] MUSTER_NOINLINE static void refuse(const Field& field, std::string_view cause) {
        throw InputError({}, std::string(field.name), std::string(cause));
    }

    template <typename Kind>
        requires comesPerAgent<Kind>
    MUSTER_FLATTEN void readGroup(std::uint64_t count, std::vector<Command>& commands) {
        readEach<Kind>(count, commands);
    }
    template <typename Kind>
    void readGroup(std::uint64_t count, std::vector<Command>& commands) {
        readEach<Kind>(count, commands);
    }

    template <typename Kind>
    void readEach(std::uint64_t count, std::vector<Command>& commands) {
        const std::size_t fields = readFieldCount<Kind>();
        for (; count > 0; --count) {
            // Read in place, since to move what was just written stalls the CPU.
            Kind& command = std::get<Kind>(commands.emplace_back(std::in_place_type<Kind>));
            try {
                readFields(command, fields);
            } catch (...) {
                commands.pop_back();
                throw;
            }
        }
    }

    /// The fields past this count are newer than the bytes, and keep their defaults.
    template <typename Struct>
    std::size_t readFieldCount() {
        const std::vector<CommandField>& fields = commandFields<Struct>();
        const std::uint64_t count = readNumber();
        if (count > fields.size()) {
            refuse("has a field that needs a newer Muster");
        }
        for (const Field& absent : std::span(fields).subspan(count)) {
            if (absent.isRequired || count == 0) {
                refuse(absent, "is missing");
            }
        }
        return count;
    }

    void readFields(auto& owner, std::size_t count) {
        forEachField(owner, [&](auto& member, const CommandField& field) {
            if (count > 0) {
                --count;
                read(member, field);
            }
        });
    }

    bool readFlag() { return bits_.read(1) != 0; }

    std::uint64_t readNumber() {
        std::uint64_t number = 0;
        for (unsigned shift = 0; shift < 64; shift += 7) {
            const std::uint64_t byte = bits_.read(8);
            number |= (byte & 0x7FU) << shift;
            if (byte < 0x80U) {
                return number;
            }
        }
        refuse("is damaged: a number is too long");
    }

    std::uint64_t readStep(Series& series) {
        if (readFlag()) {
            series.width = static_cast<unsigned>(bits_.read(Series::widthBits));
            if (series.width < Series::leastWidth || series.width > widestBitField) {
                refuse("is damaged: a number has an impossible width");
            }
        }
        const std::uint64_t zigzag = bits_.read(series.width);
        return series.last += (zigzag >> 1U) ^ (0 - (zigzag & 1U));
    }

    std::uint64_t readLength(const Field& field) {
        const std::uint64_t length = readNumber();
        if (length > limits::agents) {
            refuse(field, fmt::format("is longer than the limit of {}", limits::agents));
        }
        return length;
    }

    template <WholeNumber Type>
    static Type narrowed(std::uint64_t number, const Field& field) {
        if (std::cmp_greater(number, std::numeric_limits<IntegerOf<Type>>::max())) {
            refuse(field, "is too large");
        }
        return static_cast<Type>(number);
    }

    template <WholeNumber Type>
    void read(Type& value, const CommandField& field) {
        if (field.choices.empty()) {
            value = narrowed<Type>(readNumber(), field);
            return;
        }
        std::string name;
        read(name, field);
        const auto choice = std::ranges::find(field.choices, name);
        if (choice == field.choices.end()) {
            refuse(field, fmt::format("{} needs a newer Muster", cited(name)));
        }
        value = static_cast<Type>(choice - field.choices.begin());
    }

    void read(bool& flag, const CommandField& /*field*/) { flag = readFlag(); }

    void read(std::string& text, const CommandField& /*field*/) {
        for (std::uint64_t length = readNumber(); length > 0; --length) {
            text.push_back(static_cast<char>(bits_.read(8)));
        }
    }

    void read(JsonText& json, const CommandField& field) { read(json.text, field); }

    void read(Note& note, const CommandField& field) {
        if (readFlag()) {
            std::string text;
            read(text, field);
            note = Note(std::move(text));
        }
    }

    template <typename Item>
    void read(ValueList<Item>& list, const CommandField& field) {
        std::vector<Item> items;
        read(items, field);
        list = ValueList(std::move(items));
    }

    void read(GateId& id, const CommandField& field) {
        id = numbers_.gates.idOf(narrowed<IntegerOf<GateId>>(readNumber(), field));
    }

    void read(ArchetypeId& id, const CommandField& field) {
        id = numbers_.archetypes.idOf(narrowed<IntegerOf<ArchetypeId>>(readNumber(), field));
    }

    void read(double& number, const CommandField& /*field*/) {
        if (!readFlag()) {
            number = 0;
        } else if (readFlag()) {
            number = std::bit_cast<float>(static_cast<std::uint32_t>(bits_.read(32)));
        } else {
            const std::uint64_t low = bits_.read(32);
            number = std::bit_cast<double>(low | (bits_.read(32) << 32U));
        }
    }

    void read(Vec2d& v, const CommandField& field) {
        read(v.x, field);
        read(v.y, field);
    }

    void read(Vec3d& v, const CommandField& field) {
        read(v.x, field);
        read(v.y, field);
        read(v.z, field);
    }

    void read(Bounds& bounds, const CommandField& field) {
        read(bounds.min, field);
        read(bounds.max, field);
    }

    void read(Point& point, const CommandField& field) {
        if (!field.isOnGrid) {
            read(point.xy, field);
            read(point.z, field);
            return;
        }
        const auto next = [this](Series& series) {
            return fromGrid(static_cast<std::int64_t>(readStep(series)));
        };
        point.xy.x = next(series_.x);
        point.xy.y = next(series_.y);
        if (readFlag()) {
            point.z = next(series_.z);
        }
    }

    void read(AgentList& agents, const CommandField& field) {
        if (readFlag()) {
            std::vector<AgentId> many;
            read(many, field);
            agents = AgentList(std::move(many));
        } else {
            agents = narrowed<AgentId>(readStep(series_.agents), field);
        }
    }

    template <typename Item>
    void read(std::vector<Item>& items, const CommandField& field) {
        for (std::uint64_t length = readLength(field); length > 0; --length) {
            if constexpr (WholeNumber<Item>) {
                items.push_back(narrowed<Item>(readStep(series_.agents), field));
            } else {
                read(items.emplace_back(), field);
            }
        }
    }

    template <typename Item>
    void read(std::optional<Item>& item, const CommandField& field) {
        item.reset();
        if (readFlag()) {
            read(item.emplace(), field);
        }
    }

    template <typename Item>
    void read(std::shared_ptr<const Item>& item, const CommandField& field) {
        auto made = std::make_shared<Item>();
        read(*made, field);
        item = std::move(made);
    }

    template <HasFields Struct>
    void read(Struct& group, const CommandField& /*field*/) {
        readFields(group, readFieldCount<Struct>());
    }

    BitReader bits_;
    const FileNumbers& numbers_;
    command_format::BatchSeries series_;
};

} // namespace

std::size_t decodeBatch(std::string_view bytes, const FileNumbers& numbers, std::vector<Command>& commands) {
    MUSTER_ASSERT(startsWithBatch(bytes));
    return BatchReader(bytes, numbers).readBatch(commands);
}

} // namespace muster
