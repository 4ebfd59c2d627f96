#include "app/cli/fight_output.h"

#include "core/analysis/fight_wording.h"

#include <fmt/format.h>

namespace muster::cli {
namespace {

void writeAgentOrNull(JsonWriter& out, std::string_view key, AgentId agent) {
    out.key(key);
    agent != noAgent ? out.value(agent) : out.null();
}

void writeChoice(JsonWriter& out, const LookRecord& look) {
    out.member("tick", look.tick).member("reason", keyOf(look.reason));
    out.member("target", look.target);
    out.key("candidates").objects(look.candidates, [&](const CandidateRecord& candidate) {
        out.member("agent", candidate.agent).member("gap", candidate.gap);
        out.member("pursuers", candidate.pursuers).member("penalty", candidate.penalty);
        out.member("inRange", candidate.inRange).member("objection", keyOf(candidate.objection));
    });
}

void writeBlow(JsonWriter& out, const BlowRecord& blow) {
    out.member("tick", blow.tick).member("kind", keyOf(blow.kind));
    writeAgentOrNull(out, "attacker", blow.attacker);
    writeAgentOrNull(out, "victim", blow.victim);
    if (!blow.gate.empty()) {
        out.member("gate", blow.gate);
    }
    out.member("text", describeBlow(blow));
    if (isHit(blow.kind)) {
        const DamageSteps& damage = blow.damage;
        out.member("base", toHitPoints(damage.base)).member("modifier", damage.power.toDouble());
        out.member("momentum", damage.momentum.toDouble()).member("bonus", damage.bonus.toDouble());
        out.member("flank", damage.flank.toDouble()).member("rear", damage.rear.toDouble());
        out.member("cover", damage.cover.toDouble());
        out.member("falloff", damage.share.toDouble()).member("armor", toHitPoints(damage.armor));
        out.member("damage", toHitPoints(damage.dealt)).member("kills", blow.kills);
    }
    if (isHit(blow.kind) || isHealing(blow.kind)) {
        out.member("healthBefore", toHitPoints(blow.healthBefore));
        out.member("healthAfter", toHitPoints(blow.healthAfter));
    }
}

/// As an object whose members `write` gives.
void writeOrNull(JsonWriter& out, const auto& record, const auto& write) {
    if (record) {
        out.beginObject();
        write(out, *record);
        out.end();
    } else {
        out.null();
    }
}

} // namespace

void printFight(const FightExplanation& fight) {
    for (const FightTopic& topic : fight.topics) {
        fmt::print("\n{}: {}\n", topic.name, topic.summary);
        std::size_t width = 0;
        for (const FightLine& line : topic.lines) {
            width = std::max(width, line.label.size());
        }
        for (const FightLine& line : topic.lines) {
            fmt::print("      {:{}}  {}\n", line.label, width, line.text);
        }
    }
}

void writeFight(JsonWriter& out, const FightExplanation& fight, const std::optional<AgentRecord>& record,
                const FightLog& log) {
    out.beginObject();
    out.key("topics").objects(fight.topics, [&](const FightTopic& topic) {
        out.member("name", topic.name).member("summary", topic.summary);
    });
    if (record) {
        const BehaviorRecord& decision = record->decision;
        out.member("behavior", decision.behavior).member("task", decision.task);
        out.member("health", decision.health.value_or(decision.maxHealth));
        out.member("maxHealth", decision.maxHealth);
        out.member("morale", decision.morale ? std::optional(decision.morale->level) : std::nullopt);
    }
    writeOrNull(out.key("choice"), fight.choice, writeChoice);
    out.key("blows").objects(log.blows, [&](const BlowRecord& blow) { writeBlow(out, blow); });
    writeOrNull(out.key("killingBlow"), fight.killingBlow, writeBlow);
    out.end();
}

} // namespace muster::cli
