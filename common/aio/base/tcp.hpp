#pragma once

#include <aio/base/address.hpp>
#include <aio/base/socket_option.hpp>
#include <aio/base/system.hpp>

#include <cstdint>

namespace aio::ip {

// TCP over IPv4 or IPv6, and the home of the types that speak it.
class tcp {
public:
    class endpoint;
    class socket;
    class acceptor;
    class resolver;
    using no_delay = detail::socket_option<IPPROTO_TCP, TCP_NODELAY, bool>;

    static tcp v4() { return tcp(AF_INET); }
    static tcp v6() { return tcp(AF_INET6); }

    int family() const { return family_; }
    bool operator==(const tcp&) const = default;

private:
    explicit tcp(int family) : family_(family) {}

    int family_;
};

// An address and a port, stored as the sockaddr that system calls take.
class tcp::endpoint {
public:
    endpoint() : endpoint(v4(), 0) {}
    endpoint(tcp protocol, std::uint16_t port); // Every address of this machine.
    endpoint(const ip::address& address, std::uint16_t port);

    tcp protocol() const { return tcp(storage_.v4.sin_family); }
    ip::address address() const;
    std::uint16_t port() const;

    sockaddr* data() { return &storage_.any; }
    const sockaddr* data() const { return &storage_.any; }
    socklen_t size() const { return protocol() == v6() ? sizeof storage_.v6 : sizeof storage_.v4; }
    static socklen_t capacity() { return sizeof storage_; }

    bool operator==(const endpoint& other) const {
        return address() == other.address() && port() == other.port();
    }

private:
    union {
        sockaddr_in6 v6;
        sockaddr_in v4;
        sockaddr any;
    } storage_{};
};

} // namespace aio::ip
