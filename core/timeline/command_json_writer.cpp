#include "core/base/json_writer.h"
#include "core/sim/command_fields.h"
#include "core/timeline/command_json.h"

namespace muster {
namespace {

class CommandJsonWriter {
public:
    CommandJsonWriter(JsonWriter& out, const FileNumbers& numbers) : out_(out), numbers_(numbers) {}

    void writeFields(const auto& owner) {
        forEachField(owner,
                     [this](const auto& member, const Field& field) { this->writeMember(member, field); });
    }

private:
    void writeMember(const auto& member, const Field& field) {
        out_.key(field.name);
        write(member, field);
    }

    void writeMember(const AgentList& agents, const Field& field) {
        agents.size() == 1 ? out_.member("agent", *agents.begin()) : out_.member(field.name, agents);
    }

    /// These are left out unless they say something.
    void writeMember(const Note& note, const Field& field) {
        if (!note.empty()) {
            out_.member(field.name, note.text());
        }
    }
    template <typename Item>
    void writeMember(const ValueList<Item>& list, const Field& field) {
        if (!list.empty() || field.isRequired) {
            out_.key(field.name);
            write(list.items(), field);
        }
    }

    void write(const JsonText& json, const Field& /*field*/) { writeTree(out_, parseJsonLine(json.text)); }
    template <WholeNumber Type>
    void write(Type value, const Field& field) {
        const auto number = static_cast<IntegerOf<Type>>(value);
        field.choices.empty() ? out_.value(number) : out_.value(field.choices.at(number));
    }

    void write(bool flag, const Field& /*field*/) { out_.value(flag); }
    void write(double number, const Field& /*field*/) { out_.value(number); }
    void write(const std::string& text, const Field& /*field*/) { out_.value(text); }
    void write(Hash hash, const Field& /*field*/) { out_.value(toHex(hash)); }
    void write(ArchetypeId id, const Field& /*field*/) { out_.value(numbers_.archetypes.numberOf(id)); }
    void write(GateId id, const Field& /*field*/) { out_.value(numbers_.gates.numberOf(id)); }
    void write(Vec2d v, const Field& /*field*/) { out_.value(std::array{v.x, v.y}); }
    void write(Vec3d v, const Field& /*field*/) { out_.value(std::array{v.x, v.y, v.z}); }

    void write(const Point& point, const Field& field) {
        point.z ? write(withHeight(point.xy, *point.z), field) : write(point.xy, field);
    }

    void write(const Bounds& bounds, const Field& /*field*/) {
        out_.value(std::array{bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y});
    }

    template <typename Item>
    void write(const std::vector<Item>& items, const Field& field) {
        out_.beginArray();
        for (const Item& item : items) {
            write(item, field);
        }
        out_.end();
    }

    template <typename Item>
    void write(const std::optional<Item>& item, const Field& field) {
        item ? write(*item, field) : out_.null();
    }

    template <typename Item>
    void write(const std::shared_ptr<const Item>& item, const Field& field) {
        write(*item, field);
    }

    void write(const HasFields auto& group, const Field& /*field*/) {
        out_.beginObject();
        writeFields(group);
        out_.end();
    }

    JsonWriter& out_;
    const FileNumbers& numbers_;
};

} // namespace

std::string commandToJson(Tick tick, const Command& command, const FileNumbers& numbers) {
    JsonWriter out;
    out.beginObject();
    out.member("tick", tick).member("command", nameOf(command));
    std::visit([&](const auto& kind) { CommandJsonWriter(out, numbers).writeFields(kind); }, command);
    out.end();
    return out.take();
}

} // namespace muster
