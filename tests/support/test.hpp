// What every test file starts with.
#pragma once

#include <aio/aio.hpp>
#include <aio/base/socket_setup.hpp>
#include <support/harness.hpp>
#include <support/peer.hpp>

#include <doctest/doctest.h>

#include <array>
#include <atomic>
#include <chrono>
#include <cstddef>
#include <future>
#include <latch>
#include <memory>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

using aio::error_code;
using aio::ip::tcp;
using support::loopback;
using support::pattern;
using support::peer;
using namespace std::chrono_literals;

// More than a loopback connection can hold, so that sending it has to wait for the reader.
inline constexpr std::size_t more_than_fits = std::size_t{16} * 1024 * 1024;

// The error code that `action` throws, or success if it throws nothing.
template <class Action>
error_code error_from(Action action) {
    try {
        static_cast<void>(action());
    } catch (const std::system_error& failure) {
        return failure.code();
    } catch (const std::future_error& failure) {
        return failure.code();
    }
    return {};
}

// A loopback port that refuses connections. It is one end of a live connection, so it stays ours.
// It is bound by hand, or the system could lend it to the very socket that is to be refused, which
// would then connect to itself.
class refusing_port {
public:
    refusing_port() {
        using namespace aio::detail;
        holder_ = or_throw(open_socket(tcp::v4()), "socket");
        throw_if(bind_socket(holder_.get(), loopback()), "bind");
        const tcp::endpoint server = listener_.endpoint();
        or_throw(
            system_call([&] { return ::connect(holder_.get(), server.data(), server.size()); }),
            "connect");
    }

    tcp::endpoint endpoint() const { return aio::detail::local_endpoint_of(holder_.get()).value(); }

private:
    support::listener listener_;
    aio::detail::unique_handle holder_;
};
