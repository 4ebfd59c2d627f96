// Every way to call a function of muster.h with one bad argument.
#pragma once

#include <QFile>
#include <QRegularExpression>
#include <QSet>
#include <muster/muster.h>

#include <cmath>
#include <tuple>

namespace muster::tests {

class Misuse {
public:
    /// Handles that have been destroyed, and an agent that is gone.
    muster_pack stalePack{};
    muster_sim staleSim{};
    muster_state staleState{};
    muster_agent staleAgent = 0;

    /// The calls that were not refused as they should be.
    QStringList faults;

    /// `good` would succeed. Each in turn is swapped for the bad values of its type. Wrap one that has none
    /// in std::cref.
    void tryAll(const char* name, const auto& function, auto... good) {
        tried_.insert(name);
        const auto swapEach = [&]<std::size_t... Index>(std::index_sequence<Index...>) {
            (trySwapping<Index>(name, function, std::tuple(good...)), ...);
        };
        swapEach(std::index_sequence_for<decltype(good)...>());
    }

    void expectRefusal(const char* name, muster_result result, const QString& what) {
        const QString message = muster_last_error();
        if (result == MUSTER_OK || result == MUSTER_ERROR_FAULT ||
            !message.startsWith(QString(name) + ": ")) {
            faults.append(QString("%1, %2: %3 %4").arg(name, what).arg(result).arg(message));
        }
    }

    QStringList untried() const {
        QFile header(MUSTER_SOURCE_DIR "/core/api/include/muster/muster.h");
        const QString text =
            header.open(QFile::ReadOnly) ? header.readAll() : "MUSTER_API muster_result header";
        QStringList names;
        for (const auto& match : QRegularExpression(R"(MUSTER_API muster_result (\w+))").globalMatch(text)) {
            if (!tried_.contains(match.captured(1))) {
                names.append(match.captured(1));
            }
        }
        return names;
    }

private:
    template <std::size_t Index, typename Arguments>
    void trySwapping(const char* name, const auto& function, Arguments arguments) {
        for (const auto& bad : badFor(std::get<Index>(arguments))) {
            std::get<Index>(arguments) = bad;
            expectRefusal(name, std::apply(function, arguments), QString("argument %1").arg(Index));
        }
    }

    std::vector<muster_pack> badFor(muster_pack /*good*/) const { return {{}, stalePack}; }
    std::vector<muster_sim> badFor(muster_sim /*good*/) const { return {{}, staleSim, {UINT64_MAX}}; }
    std::vector<muster_state> badFor(muster_state /*good*/) const { return {{}, staleState}; }
    std::vector<muster_agent> badFor(muster_agent /*good*/) const {
        return {staleAgent, 5000, MUSTER_NO_AGENT};
    }
    std::vector<std::int32_t> badFor(std::int32_t /*good*/) const { return {-1, 256, 65536}; }
    std::vector<std::size_t> badFor(std::size_t good) const { return {good - 1, SIZE_MAX}; }
    std::vector<double> badFor(double /*good*/) const { return {NAN, INFINITY, -INFINITY}; }

    std::vector<muster_vec3> badFor(muster_vec3 good) const {
        return {{NAN, good.y, good.z}, {good.x, INFINITY, good.z}, {good.x, good.y, NAN}, {1e300, 0, 0}};
    }

    template <typename Type>
    std::vector<Type*> badFor(Type* /*good*/) const {
        return {nullptr};
    }

    template <typename Type>
    std::vector<std::reference_wrapper<Type>> badFor(std::reference_wrapper<Type> /*good*/) const {
        return {};
    }

    QSet<QString> tried_;
};

} // namespace muster::tests
