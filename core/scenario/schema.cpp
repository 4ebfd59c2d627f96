// Runs each struct's `describe` to build its Schema.
#include "core/scenario/schema.h"

#include "core/scenario/scenario.h"
#include "core/scenario/value_codec.h"

namespace muster {
namespace {

template <typename Owner>
class SchemaBuilder;

template <typename T>
concept Described = requires(SchemaBuilder<T>& builder) { T::describe(builder); };

template <typename T>
concept Optional = std::same_as<T, std::optional<typename T::value_type>>;

/// A std::optional or std::vector of described structs.
template <typename T>
concept HoldsDescribed = Described<typename T::value_type>;

/// The `field` that `describe` is given.
template <typename Owner>
class SchemaBuilder {
public:
    static constexpr bool hasCosmeticFields = true;

    static Schema build() {
        SchemaBuilder builder;
        Owner::describe(builder);
        if constexpr (requires { &Owner::name; }) {
            builder.schema_.name = [](const void* owner) -> const std::string& { return of(owner).name; };
            builder.schema_.rename = [](void* owner, std::string name) { of(owner).name = std::move(name); };
        }
        return std::move(builder.schema_);
    }

    template <typename T>
    Field& operator()(T Owner::* member, std::string_view name, std::string_view help) {
        Field& field = schema_.fields.emplace_back();
        field.name = name;
        field.help = help;
        field.isOptional = Optional<T>;
        if constexpr (Described<T>) {
            bindGroup(field, member);
        } else if constexpr (HoldsDescribed<T>) {
            bindContainer(field, member);
        } else {
            bindValue(field, member);
        }
        return field;
    }

    template <typename T>
    Field& operator()(T Owner::* member, std::string_view name, Unit unit, Interval range,
                      std::string_view help) {
        Field& field = (*this)(member, name, help);
        field.unit = unit;
        field.range = range;
        return field;
    }

private:
    static Owner& of(void* owner) { return *static_cast<Owner*>(owner); }
    static const Owner& of(const void* owner) { return *static_cast<const Owner*>(owner); }

    template <typename T>
    static void bindValue(Field& field, T Owner::* member) {
        using Codec = ValueCodec<T>;
        field.kind = Codec::kind;
        if constexpr (requires { Codec::length; }) {
            field.length = Codec::length;
        }
        if constexpr (requires { Codec::choices; }) {
            field.choices.assign(Codec::choices.begin(), Codec::choices.end());
            field.range = {0, static_cast<double>(field.choices.size() - 1)};
        }
        field.get = [member](const void* owner) { return Codec::toValue(of(owner).*member); };
        field.set = [member](void* owner, const Value& value) {
            of(owner).*member = Codec::fromValue(value);
        };
        static const Owner defaults{};
        field.defaultValue = field.get(&defaults);
    }

    template <typename T>
    static void bindGroup(Field& field, T Owner::* member) {
        field.kind = FieldKind::Group;
        field.group = &schemaOf<T>();
        field.size = [](const void*) { return std::size_t{1}; };
        field.resize = [](void*, std::size_t) {};
        field.item = [member](const void* owner, std::size_t) { return &(of(owner).*member); };
        field.mutableItem = [member](void* owner, std::size_t) { return &(of(owner).*member); };
    }

    template <typename T>
    static void bindContainer(Field& field, std::optional<T> Owner::* member) {
        field.kind = FieldKind::Group;
        field.group = &schemaOf<T>();
        field.size = [member](const void* owner) -> std::size_t { return of(owner).*member ? 1 : 0; };
        field.resize = [member](void* owner, std::size_t size) {
            std::optional<T>& group = of(owner).*member;
            group = size == 0 ? std::nullopt : std::optional(group.value_or(T{}));
        };
        field.item = [member](const void* owner, std::size_t) { return &(of(owner).*member).value(); };
        field.mutableItem = [member](void* owner, std::size_t) { return &(of(owner).*member).value(); };
    }

    template <typename T>
    static void bindContainer(Field& field, std::vector<T> Owner::* member) {
        field.kind = FieldKind::List;
        field.group = &schemaOf<T>();
        field.size = [member](const void* owner) { return (of(owner).*member).size(); };
        field.resize = [member](void* owner, std::size_t size) { (of(owner).*member).resize(size); };
        field.item = [member](const void* owner, std::size_t i) { return &(of(owner).*member)[i]; };
        field.mutableItem = [member](void* owner, std::size_t i) { return &(of(owner).*member)[i]; };
    }

    Schema schema_;
};

} // namespace

template <typename Struct>
const Schema& schemaOf() {
    static const Schema schema = SchemaBuilder<Struct>::build();
    return schema;
}

template const Schema& schemaOf<Scenario>();
template const Schema& schemaOf<SimSettings>();
template const Schema& schemaOf<MapSpec>();
template const Schema& schemaOf<Archetype>();
template const Schema& schemaOf<Placement>();
template const Schema& schemaOf<Spawner>();

} // namespace muster
