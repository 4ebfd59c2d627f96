// The part that a process plays in a game, and the sets of them that a processor runs for.
#pragma once

#include <cstdint>
#include <initializer_list>

namespace muster::ecs {

enum class Role : std::uint8_t { Standalone, Server, Client };

class Roles {
public:
    constexpr Roles(std::initializer_list<Role> roles) {
        for (const Role role : roles) {
            bits_ |= bitOf(role);
        }
    }

    [[nodiscard]] constexpr bool has(Role role) const { return (bits_ & bitOf(role)) != 0; }

private:
    static constexpr unsigned bitOf(Role role) { return 1U << static_cast<unsigned>(role); }

    unsigned bits_ = 0;
};

inline constexpr Roles everyRole{Role::Standalone, Role::Server, Role::Client};

} // namespace muster::ecs
