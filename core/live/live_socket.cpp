#include "core/live/live_socket.h"

#include "core/base/input_error.h"
#include "core/base/spelling.h"
#include "core/platform/system.h"

#include <boost/asio/connect.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <fmt/core.h>

namespace muster {

namespace asio = boost::asio;
using asio::ip::tcp;
using boost::system::error_code;

struct LiveSocket::Native {
    /// Null for one that was accepted, which has its acceptor's.
    std::unique_ptr<asio::io_context> context;
    tcp::socket socket;
};

struct LiveAcceptor::Native {
    asio::io_context context;
    tcp::acceptor acceptor{context};
};

namespace {

void refuseIfLost(const error_code& error) {
    if (error && error != asio::error::would_block) {
        throw InputError({}, "",
                         error == asio::error::eof ? "the other end closed the connection"
                                                   : "the connection was lost: " + error.message());
    }
}

} // namespace

LiveSocket LiveSocket::connect(const LiveAddress& address, const std::stop_token& stop) {
    auto context = std::make_unique<asio::io_context>();
    tcp::socket socket(*context);
    error_code result;
    const auto endpoints =
        tcp::resolver(*context).resolve(address.host, std::to_string(address.port), result);
    if (!result) {
        result = asio::error::timed_out;
        asio::async_connect(socket, endpoints,
                            [&](const error_code& error, const tcp::endpoint& /*to*/) { result = error; });
        for (const auto deadline = Clock::now() + liveSilenceTime;
             !context->stopped() && !stop.stop_requested() && Clock::now() < deadline;) {
            context->run_for(livePollTime);
        }
    }
    if (result) {
        throw InputError({}, "",
                         fmt::format("no game answers at {}, port {}: {}", cited(address.host), address.port,
                                     result.message()));
    }
    return LiveSocket(std::make_unique<Native>(Native{std::move(context), std::move(socket)}));
}

LiveSocket::LiveSocket(std::unique_ptr<Native> native) : native_(std::move(native)) {
    error_code error;
    refuseIfLost(native_->socket.non_blocking(true, error));
    refuseIfLost(native_->socket.set_option(tcp::no_delay(true), error));
}

LiveSocket::LiveSocket(LiveSocket&& other) noexcept = default;
LiveSocket& LiveSocket::operator=(LiveSocket&& other) noexcept = default;
LiveSocket::~LiveSocket() = default;

void LiveSocket::send(LiveMessageKind kind, std::string_view payload) {
    sent_ = Clock::now();
    flowed_ = unsent_.empty() ? sent_ : flowed_;
    unsent_ += liveMessageBytes(kind, payload);
}

bool LiveSocket::flush() {
    for (error_code error; !unsent_.empty() && !error;) {
        const std::size_t taken = native_->socket.write_some(asio::buffer(unsent_), error);
        refuseIfLost(error);
        unsent_.erase(0, taken);
        flowed_ = taken > 0 ? Clock::now() : flowed_;
    }
    return unsent_.empty();
}

std::optional<LiveMessage> LiveSocket::receive() {
    std::array<char, std::size_t{16} << 10U> buffer{};
    for (error_code error; !error;) {
        if (std::optional<LiveMessage> message = reader_.next()) {
            heard_ = Clock::now();
            return message;
        }
        reader_.add({buffer.data(), native_->socket.read_some(asio::buffer(buffer), error)});
        refuseIfLost(error);
    }
    return std::nullopt;
}

LiveAcceptor::LiveAcceptor(const LiveAddress& address) : native_(std::make_unique<Native>()) {
    try {
        const tcp::endpoint endpoint(asio::ip::make_address(address.host), address.port);
        native_->acceptor = tcp::acceptor(native_->context, endpoint, serversReuseAddresses());
        native_->acceptor.non_blocking(true);
        port_ = native_->acceptor.local_endpoint().port();
    } catch (const boost::system::system_error& error) {
        throw InputError({}, "",
                         fmt::format("cannot listen at {}, port {}: {}", cited(address.host), address.port,
                                     error.code().message()));
    }
}

LiveAcceptor::~LiveAcceptor() = default;

std::optional<LiveSocket> LiveAcceptor::accept() {
    error_code error;
    tcp::socket socket(native_->context);
    if (native_->acceptor.accept(socket, error)) {
        return std::nullopt;
    }
    try {
        return LiveSocket(
            std::make_unique<LiveSocket::Native>(LiveSocket::Native{nullptr, std::move(socket)}));
    } catch (const InputError&) {
        return std::nullopt;
    }
}

} // namespace muster
