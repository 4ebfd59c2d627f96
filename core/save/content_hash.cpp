#include "core/save/content_hash.h"

#include "core/math/random.h"
#include "core/scenario/schema.h"
#include "core/world/world_bytes.h"

namespace muster {
namespace {

struct ValueHasher {
    const Field& field;
    Hash seed;

    Hash operator()(std::monostate /*absent*/) const { return seed; }
    /// The baked world stands for a file's content.
    Hash operator()(const FilePath& /*file*/) const { return seed; }
    Hash operator()(const std::string& text) const { return hashText(text, seed); }
    Hash operator()(bool value) const { return (*this)(value ? 1.0 : 0.0); }
    Hash operator()(std::int64_t value) const {
        return field.kind == FieldKind::Choice ? hashText(field.choices.at(value), seed)
                                               : (*this)(static_cast<double>(value));
    }
    Hash operator()(double value) const {
        // The sum turns -0 into 0, as a trip through a pack may.
        return Hash{scramble(indexOf(seed) + std::bit_cast<std::uint64_t>(value + 0.0))};
    }
    Hash operator()(Vec2d corner) const { return ValueHasher{field, (*this)(corner.x)}(corner.y); }
    Hash operator()(const Factors::value_type& factor) const {
        return ValueHasher{field, (*this)(factor.first)}(factor.second);
    }

    Hash operator()(const std::ranges::range auto& items) const {
        Hash hash = seed;
        for (const auto& item : items) {
            hash = ValueHasher{field, hash}(item);
        }
        return hash;
    }
};

Hash hashStruct(const Schema& schema, const void* owner);

/// Zero for a field that is at its default, or a group that always exists and has only defaults.
std::uint64_t hashField(const Field& field, const void* owner) {
    if (field.group == nullptr) {
        const Value value = field.get(owner);
        return value == field.defaultValue
                   ? 0
                   : indexOf(std::visit(ValueHasher{field, hashText(field.name, {})}, value));
    }
    std::uint64_t hash = 0;
    for (std::size_t index = 0; index < field.size(owner); ++index) {
        const Hash item = hashStruct(*field.group, field.item(owner, index));
        if (item != Hash{} || field.isOptional || field.kind != FieldKind::Group) {
            hash = scramble(hash + indexOf(hashText(field.name, item)));
        }
    }
    return hash;
}

/// A sum, so that the order of the fields does not matter.
Hash hashStruct(const Schema& schema, const void* owner) {
    std::uint64_t sum = schema.name ? indexOf(hashText(schema.name(owner), {})) : 0;
    for (const Field& field : schema.fields) {
        sum += field.isCosmetic ? 0 : hashField(field, owner);
    }
    return Hash{sum};
}

} // namespace

Hash contentHashOf(const Battle& battle) {
    Scenario scenario = battle.scenario;
    scenario.sim.seed = SimSettings().seed;
    scenario.sim.math = SimSettings().math;
    scenario.expect.clear();
    scenario.schemaLink.reset();
    return hashBytes(worldToBytes(*battle.world), hashStruct(schemaOf<Scenario>(), &scenario));
}

} // namespace muster
