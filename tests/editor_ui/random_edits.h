// Edits of every kind that the editor can make, chosen by a seed.
#pragma once

#include "core/authoring/balance_table.h"
#include "core/authoring/copied_objects.h"
#include "core/authoring/editor_infos.h"
#include "core/authoring/field_edits.h"
#include "core/authoring/script_edits.h"
#include "editor_ui/tools/toolbox.h"
#include "tests/scenes/dice.h"

namespace muster::editor {

class RandomEdits {
public:
    RandomEdits(const Document& document, unsigned seed) : document_(&document), dice_(seed) {
        addTools();
        addObjectEdits();
        addFieldEdits();
    }

    /// By name. Each draws afresh whenever it is called, and may well be refused.
    const std::vector<std::pair<QString, Edit>>& kinds() const { return kinds_; }

private:
    Vec2d somewhere() { return {dice_.between(82, 118), dice_.between(-13, 13)}; }
    std::string someName() {
        static constexpr std::array stems{"wall", "=1+1", R"(a "b" \)", "żółć", "<b>", "x.y[0]"};
        return stems.at(dice_.below(stems.size())) + std::to_string(dice_.below(9));
    }

    ObjectSet someOf(const Scenario& scenario, ObjectKind first, ObjectKind last) {
        const auto kind =
            static_cast<ObjectKind>(indexOf(first) + dice_.below(indexOf(last) - indexOf(first) + 1));
        if (countOf(scenario, kind) == 0) {
            throw InputError({}, {}, "there are none");
        }
        std::vector<ObjectId> objects(1 + dice_.below(2));
        std::ranges::generate(objects, [&] {
            return ObjectId{kind, static_cast<std::uint32_t>(dice_.below(countOf(scenario, kind)))};
        });
        return ObjectSet(std::move(objects));
    }

    Value someValue(const Scenario& scenario, const Field& field) {
        const auto number = [&] {
            return dice_.between(max(field.range.low, -20.0), min(field.range.high, 20.0));
        };
        switch (field.kind) {
        case FieldKind::Bool:
            return dice_.below(2) == 0;
        case FieldKind::Integer:
        case FieldKind::Choice:
            return std::int64_t{std::lround(number())};
        case FieldKind::ArchetypeName:
            return static_cast<std::int64_t>(dice_.below(scenario.archetypes.size()));
        case FieldKind::Real:
            return number();
        case FieldKind::Text:
            return someName();
        case FieldKind::File:
            return FilePath{document_->origin().file.parent_path() / "maps" / "ground.png"};
        case FieldKind::Corners:
            return Polygon{somewhere(), somewhere(), somewhere()};
        case FieldKind::NameList:
            return Names{"cavalry"};
        case FieldKind::FactorMap:
            return Factors{{"cavalry", number()}};
        default:
            Numbers numbers(std::max<std::size_t>(field.length.least, 2));
            std::ranges::generate(
                numbers, [&] { return field.kind == FieldKind::Integers ? std::round(number()) : number(); });
            std::ranges::sort(numbers);
            return numbers;
        }
    }

    static void listRoutes(const Schema& schema, const FieldChain& holder, std::vector<FieldChain>& chains) {
        for (const Field& field : schema.fields) {
            if (!holdsObjects(field)) {
                chains.push_back(holder.into(field));
                if (field.group != nullptr) {
                    listRoutes(*field.group, holder.into(field), chains);
                }
            }
        }
    }

    void addTools() {
        for (const ToolInfo& tool : toolInfos()) {
            if (tool.maker == nullptr) {
                continue;
            }
            kinds_.emplace_back(tool.title, [this, &tool](Draft& draft) {
                std::vector<PickedPoint> picks(
                    tool.gesture == Gesture::Span || tool.gesture == Gesture::Drop ? 2 : 3);
                std::ranges::generate(picks, [&] {
                    const Vec2d at = roundToMillimetre(somewhere());
                    return PickedPoint{withHeight(at, 0), {at}};
                });
                if (tool.id == ToolId::Order || tool.id == ToolId::Patrol) {
                    draft.selected = someOf(draft.scenario, ObjectKind::Agent, ObjectKind::Spawner);
                }
                ToolOptions options;
                options.team = static_cast<TeamId>(dice_.below(3));
                options.sculpt = static_cast<SculptKind>(dice_.below(4));
                options.count = options.ranks = 2;
                tool.maker(draft, {picks, options, document_->battle(), 0,
                                   [this]() -> const BuildSite& { return document_->buildSite(); }});
            });
        }
    }

    void addObjectEdits() {
        const auto add = [this](const char* name, ObjectKind first, ObjectKind last,
                                const std::function<void(Draft&, const ObjectSet&)>& edit) {
            kinds_.emplace_back(
                name, [=, this](Draft& draft) { edit(draft, someOf(draft.scenario, first, last)); });
        };
        using Kind = ObjectKind;
        add("transform", Kind::Obstacle, Kind::Viewer, [this](Draft& draft, const ObjectSet& objects) {
            transformObjects(draft.scenario, objects,
                             {withHeight(somewhere(), 0),
                              {dice_.between(-2, 2), 1, dice_.between(0, 1)},
                              dice_.between(-90, 90),
                              dice_.between(0.5, 2)});
        });
        add("move a corner", Kind::Obstacle, Kind::Viewer, [this](Draft& draft, const ObjectSet& objects) {
            moveHandle(draft.scenario, *objects.begin(), dice_.below(2), {somewhere()});
        });
        add("add a corner", Kind::Obstacle, Kind::Obstacle, [this](Draft& draft, const ObjectSet& objects) {
            insertCorner(draft.scenario, *objects.begin(), dice_.below(3), somewhere());
        });
        add("remove a corner", Kind::Obstacle, Kind::Obstacle,
            [this](Draft& draft, const ObjectSet& objects) {
                removeCorner(draft.scenario, *objects.begin(), dice_.below(3));
            });
        add("paste", Kind::Archetype, Kind::Viewer, [](Draft& draft, const ObjectSet& objects) {
            paste(draft, copyObjects(draft.scenario, objects));
        });
        add("delete", Kind::Obstacle, Kind::Viewer, removeObjects);
        add("delete an archetype", Kind::Archetype, Kind::Archetype,
            [](Draft& draft, const ObjectSet& objects) {
                paste(draft, copyObjects(draft.scenario, objects));
                removeObjects(draft, objects.without(ArchetypeId{}));
            });
        for (const Kind kind : {Kind::Archetype, Kind::Gate}) {
            add("rename", kind, kind, [this](Draft& draft, const ObjectSet& objects) {
                renameObject(draft, *objects.begin(), someName());
            });
        }
        add("group and lock", Kind::Obstacle, Kind::Viewer, [this](Draft& draft, const ObjectSet& objects) {
            setGroup(draft.scenario, objects, someName());
            setEditorFlag(draft.scenario, objects, &EditorInfo::locked, dice_.below(2) == 0);
        });
        add("inherit", Kind::Archetype, Kind::Archetype, [](Draft& draft, const ObjectSet& objects) {
            setField(draft, objects, chainTo(schemaOf<Archetype>(), "inherits"), std::int64_t{0});
        });
        add("table", Kind::Archetype, Kind::Archetype, [this](Draft& draft, const ObjectSet& objects) {
            const std::string& name = draft.scenario.archetypes[objects.begin()->index].name;
            applyTable(draft.scenario, formatSheet({{"name", "move.speed"},
                                                    {escapeCell(name), std::to_string(dice_.below(50))}},
                                                   ';'));
        });
        kinds_.emplace_back("victory", addVictoryConditions);
        kinds_.emplace_back("expectation", [](Draft& draft) {
            addObject(draft, Kind::Expectation, draft.scenario.expect, {.kind = ExpectationKind::NoIncident});
        });
    }

    void addFieldEdits() {
        using Change = std::function<void(Draft&, const ObjectSet&, const FieldChain&)>;
        const auto add = [this](const char* name, ObjectKind last, bool (*suits)(const Field&),
                                const Change& change) {
            kinds_.emplace_back(name, [=, this](Draft& draft) {
                const ObjectSet objects = someOf(draft.scenario, ObjectKind::Settings, last);
                std::vector<FieldChain> chains;
                listRoutes(schemaOfKind(objects.begin()->kind), {}, chains);
                std::erase_if(chains, [&](const FieldChain& chain) { return !suits(*chain.field); });
                if (!chains.empty()) {
                    change(draft, objects, chains[dice_.below(chains.size())]);
                }
            });
        };
        const auto hasValue = [](const Field& field) { return field.group == nullptr; };
        const auto isList = [](const Field& field) {
            return field.kind == FieldKind::List || field.kind == FieldKind::NamedList;
        };
        for (const ObjectKind last : {ObjectKind::Archetype, ObjectKind::Viewer, ObjectKind::Viewer}) {
            add("set", last, hasValue,
                [this](Draft& draft, const ObjectSet& objects, const FieldChain& chain) {
                    setField(draft, objects, chain, someValue(draft.scenario, *chain.field));
                });
            add("reset", last, hasValue, resetField);
            add(
                "switch", last,
                [](const Field& field) { return field.kind == FieldKind::Group && field.isOptional; },
                [this](Draft& draft, const ObjectSet& objects, const FieldChain& chain) {
                    setPresent(draft, objects, chain, dice_.below(2) == 0);
                });
            add("add an item", last, isList, addItem);
            add("remove an item", last, isList,
                [](Draft& draft, const ObjectSet& objects, const FieldChain& chain) {
                    removeItem(draft, objects, chain, 0);
                });
        }
    }

    const Document* document_;
    scenes::Dice dice_;
    std::vector<std::pair<QString, Edit>> kinds_;
};

} // namespace muster::editor
