#include "editor_ui/tools/toolbox.h"

#include "editor_ui/tools/build_tool.h"
#include "editor_ui/tools/click_order.h"
#include "editor_ui/tools/look_tool.h"
#include "editor_ui/tools/make_tool.h"
#include "editor_ui/tools/measure_tool.h"
#include "editor_ui/tools/probe_tool.h"
#include "editor_ui/tools/select_tool.h"

namespace muster::editor {
namespace {

std::unique_ptr<Tool> toolFor(const ToolInfo& info, const ToolContext& context, Toolbox& toolbox) {
    switch (info.id) {
    case ToolId::Build:
        return std::make_unique<BuildTool>(context, [&toolbox] { Q_EMIT toolbox.structureNeeded(); });
    case ToolId::Look:
        return std::make_unique<LookTool>(context.document, context.view);
    case ToolId::Select:
        return std::make_unique<SelectTool>(context);
    case ToolId::Measure:
        return std::make_unique<MeasureTool>(context);
    case ToolId::Probe:
        return std::make_unique<ProbeTool>(context);
    default:
        return std::make_unique<MakeTool>(context, info.gesture, info.maker, Toolbox::tr(info.editTitle));
    }
}

} // namespace

class Toolbox::Proxy final : public Tool {
public:
    explicit Proxy(Toolbox& box) : box_(&box) {}

    bool click(const InputState& input) override {
        return isReady() && (current().click(input) ||
                             (input.button == Qt::RightButton && box_->current_ != ToolId::Look &&
                              orderByClick(box_->context_, input)));
    }
    bool doubleClick(const InputState& input) override { return isReady() && current().doubleClick(input); }
    bool hover(const InputState& input) override { return isReady() && current().hover(input); }
    Drag beginDrag(const InputState& start) override {
        return isReady() ? current().beginDrag(start) : Drag();
    }
    void endDrag() override { current().endDrag(); }
    bool key(Qt::Key key) override { return current().key(key); }

private:
    bool isReady() const { return box_->context_.view.frame() != nullptr; }
    Tool& current() const { return box_->tool(box_->current_); }

    Toolbox* box_;
};

Toolbox::Toolbox(Document& document, View& view, const Checker& checker)
    : context_{document, view, options_}, marks_(context_, checker) {
    for (const ToolInfo& info : toolInfos()) {
        tools_.push_back(toolFor(info, context_, *this));
        perToolOptions_[info.id] = defaultOptionsOf(info.id);
    }
    view.addAnnotator([this](Sketch& sketch, std::vector<Legend>& legends) {
        marks_.draw(sketch, current_ != ToolId::Look);
        Legend readout;
        readout.title = tr(current().title);
        tool(current_).draw(sketch, readout);
        if (!readout.note.isEmpty()) {
            legends.push_back(readout);
        }
    });
    connect(&document, &Document::replaced, this, [this] { tool(current_).key(Qt::Key_Escape); });
    for (const auto signal : {&Document::replaced, &Document::edited}) {
        connect(&document, signal, this, &Toolbox::followDocument);
    }
    connect(&document, &Document::selectionChanged, this, [this] {
        if (const auto archetype = selected<ArchetypeId>(context_.document.selection())) {
            options_.archetype = *archetype;
            if (std::ranges::count(structuresOf(context_.document.scenario()), *archetype) > 0) {
                options_.structure = archetype;
            }
            Q_EMIT optionsChanged();
        }
    });
}

void Toolbox::followDocument() {
    const Scenario& scenario = context_.document.scenario();
    const std::size_t number = numbering_.numberOf(options_.archetype);
    const auto structureNumber = numbering_.numberOf(options_.structure.value_or(ArchetypeId{}));
    numbering_ = scenario.numbers.archetypes;
    const std::vector<ArchetypeId> structures = structuresOf(scenario);
    options_.structure = structures.empty() ? std::nullopt : std::optional(structures.front());
    for (const ArchetypeId structure : structures) {
        if (numbering_.numberOf(structure) == structureNumber) {
            options_.structure = structure;
        }
    }
    options_.archetype = numbering_.idOf(number < scenario.archetypes.size() ? number : 0);
    const FieldPaths areas = namesOf(scenario.map.allAreaKinds());
    const auto forgetLostArea = [&](PerToolOptions& options) {
        if (!areas.contains(options.area)) {
            options.area = PerToolOptions().area;
        }
    };
    forgetLostArea(options_);
    for (const ToolId id : enumValues<ToolId>) {
        forgetLostArea(perToolOptions_[id]);
    }
    Q_EMIT optionsChanged();
}

void Toolbox::use(ToolId tool) {
    this->tool(current_).key(Qt::Key_Escape);
    PerToolOptions& own = options_;
    perToolOptions_[current_] = own;
    own = perToolOptions_[tool];
    current_ = tool;
    Q_EMIT toolChanged();
    if (tool == ToolId::Build && !options_.structure) {
        Q_EMIT structureNeeded();
    }
    context_.redraw();
}

void Toolbox::setOptions(ToolOptions options) {
    options_ = std::move(options);
    Q_EMIT optionsChanged();
    context_.redraw();
}

std::unique_ptr<Tool> Toolbox::makeProxy() {
    return std::make_unique<Proxy>(*this);
}

} // namespace muster::editor
