// No field is lost in silence. For each field of the schema and each target, some change to that field must
// change the exported data, unless the export lists the field as omitted.
#include "core/bake/bake.h"
#include "core/export/exports.h"
#include "core/scenario/scenario_file.h"
#include "core/scenario/schema.h"
#include "tests/suite.h"
#include "tests/workspace.h"

#include <map>

using namespace muster;
using namespace muster::tests;

namespace {

/// Finds a struct within any copy of the scenario, making the optional groups on the way.
using Finder = std::function<void*(Scenario&)>;

/// One field of one struct in the scenario.
struct FieldUse {
    const Field* field = nullptr;
    Finder owner;
};

/// By paths such as "map.boxes.size".
using FieldUses = std::map<std::string, std::vector<FieldUse>>;

void collectUses(const Schema& schema, const Finder& owner, const std::string& prefix, Scenario& scratch,
                 FieldUses& uses) {
    for (const Field& field : schema.fields) {
        const std::string path = prefix + std::string(field.name);
        if (field.group == nullptr) {
            uses[path].push_back({&field, owner});
            continue;
        }
        // A list that is empty in every_field.json gets one item of defaults.
        for (std::size_t index = 0; index < std::max<std::size_t>(field.size(owner(scratch)), 1); ++index) {
            const auto item = [&field, owner, index](Scenario& scenario) {
                void* parent = owner(scenario);
                field.resize(parent, std::max(field.size(parent), index + 1));
                return field.mutableItem(parent, index);
            };
            collectUses(*field.group, item, path + '.', scratch, uses);
        }
    }
}

std::vector<Value> otherLists(const Field& field, const Value& value) {
    Numbers now = value == Value{} ? Numbers{} : std::get<Numbers>(value);
    now.resize(std::max({now.size(), field.length.least, std::size_t{1}}), std::max(field.range.low, 0.0));
    std::vector<Value> others;
    for (const double step : {1.0, -1.0, 0.25, 9.0}) {
        Numbers changed = now;
        changed.back() += step;
        others.emplace_back(changed);
        std::ranges::transform(now, changed.begin(), [&](double number) { return number + step; });
        others.emplace_back(changed);
    }
    return others;
}

/// Values to try, of which the field may refuse some.
std::vector<Value> otherValues(const Field& field, const Value& value) {
    switch (field.kind) {
    case FieldKind::Bool:
        return {true, false};
    case FieldKind::Integer:
    case FieldKind::Choice:
    case FieldKind::ArchetypeName: {
        const auto least = static_cast<std::int64_t>(std::max(field.range.low, 0.0));
        return {least + 2, least + 1, least};
    }
    case FieldKind::Real: {
        const double now = value == Value{} ? 1 : std::get<double>(value);
        return {now + 0.5, now / 2, now / 10, now + 3, now + 30, field.range.low};
    }
    case FieldKind::Text:
        return {std::string("water"), std::string("00000000000000ff"), std::string("#3366cc")};
    case FieldKind::File: {
        const std::filesystem::path file = std::get<FilePath>(value).path;
        return {FilePath{(file.parent_path() / "b").replace_extension(file.extension())}};
    }
    case FieldKind::Corners:
        return {Polygon{{1, 9}, {7, 9}, {7, 11}}};
    case FieldKind::NameList:
        return {Names{"cavalry"}};
    case FieldKind::FactorMap:
        return {Factors{{"cavalry", 3}}};
    default:
        return otherLists(field, value);
    }
}

/// A line starts with paths: "sim, map.layers: why". MassBattle's also come as "archetypes: move.grip".
bool lists(const std::vector<std::string>& omitted, const std::string& path) {
    return std::ranges::any_of(
        omitted, [field = QString::fromStdString(path) + '.'](const std::string& text) {
            QString line = QString::fromStdString(text);
            line = line.count(' ') == 1 ? line.replace(": ", ".") : line.section(": ", 0, 0);
            return std::ranges::any_of(line.split(", "),
                                       [&](const QString& listed) { return field.startsWith(listed + '.'); });
        });
}

/// The guide is left out, since it repeats what is omitted.
std::string dataOf(const Export& built) {
    std::string data;
    for (const ExportFile& file : built.files) {
        data += file.name == "MUSTER.md" ? "" : file.bytes;
    }
    return data;
}

} // namespace

class ExportFieldsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() {
        space_.write("all.json", space_.read(MUSTER_SOURCE_DIR "/tests/studio/every_field.json"));
        space_.write("a.map", "type octile\nheight 1\nwidth 6\nmap\n....@@\n");
        space_.write("b.map", "type octile\nheight 1\nwidth 6\nmap\n@@....\n");
        space_.write("a.r16", QByteArray::fromHex("0000 0010 0020 0030 0000 0010 0020 0030"
                                                  "0010 0020 0030 0040 0020 0030 0040 0050"));
        space_.write("b.r16", QByteArray(32, '\0'));
        space_.write("a.obj", "v 0 1 0\nv 4 1 0\nv 4 1 -3\nv 0 1 -3\nf 1 2 3 4\n");
        space_.write("b.obj", "v 0 1 0\nv 2 1 0\nv 2 1 -3\nv 0 1 -3\nf 1 2 3 4\n");
        scenario_ = loadScenario(space_.path("all.json").toStdString());
        Scenario scratch = scenario_;
        collectUses(schemaOf<Scenario>(), [](Scenario& scenario) { return &scenario; }, "", scratch, uses_);
        QVERIFY(uses_.contains("archetypes.attack.area.radius") &&
                uses_.contains("map.layers.areaKinds.cost"));
    }

    void everyFieldIsExportedOrListed_data() {
        QTest::addColumn<ExportTarget>("target");
        for (const ExportTarget target : enumValues<ExportTarget>) {
            QTest::newRow(std::string(enumName(target)).c_str()) << target;
        }
    }
    void everyFieldIsExportedOrListed() {
        QFETCH(const ExportTarget, target);
        QStringList lost;
        for (const auto& [path, uses] : uses_) {
            if (std::ranges::none_of(
                    uses, [&](const FieldUse& use) { return isAccountedFor(use, path, target); })) {
                lost.append(QString::fromStdString(path));
            }
        }
        QVERIFY2(lost.empty(),
                 qPrintable("Neither exported nor listed, or idle in every_field.json: " + lost.join(", ")));
    }

    void massBattleListsAGroupThatHasOnlyDefaults() {
        Scenario scenario = scenario_;
        QVERIFY(!lists(exported(scenario, ExportTarget::MassBattle)->omitted, "archetypes.patrol.wait"));
        scenario.archetypes.front().patrol.emplace();
        QVERIFY(lists(exported(scenario, ExportTarget::MassBattle)->omitted, "archetypes.patrol.wait"));
    }

private:
    /// None if the scenario's fields do not suit one another.
    std::optional<Export> exported(const Scenario& scenario, ExportTarget target) {
        try {
            if (!world_ || scenario.map != bakedMap_) {
                world_ = std::make_shared<const World>(baker_.bake(scenario.map));
                bakedMap_ = scenario.map;
            }
            return buildExport({scenario, world_}, target, space_.path("out").toStdString());
        } catch (const InputError&) {
            return std::nullopt;
        }
    }

    bool isAccountedFor(const FieldUse& use, const std::string& path, ExportTarget target) {
        Scenario scenario = scenario_;
        void* owner = use.owner(scenario);
        const Value original = use.field->get(owner);
        const std::optional<Export> before = exported(scenario, target);
        return before && std::ranges::any_of(otherValues(*use.field, original), [&](const Value& value) {
                   if (value == original || use.field->errorIn(value)) {
                       return false;
                   }
                   use.field->set(owner, value);
                   const std::optional<Export> after = exported(scenario, target);
                   return after && (lists(after->omitted, path) || dataOf(*after) != dataOf(*before));
               });
    }

    Workspace space_;
    Scenario scenario_;
    FieldUses uses_;
    Baker baker_;
    MapSpec bakedMap_;
    std::shared_ptr<const World> world_;
};

const Suite exportFieldsSuite(run<ExportFieldsTest>);
#include "export_fields_test.moc"
