#include <aio/base/tcp.hpp>

#include <cstring>

namespace aio::ip {

tcp::endpoint::endpoint(tcp protocol, std::uint16_t port)
    : endpoint(ip::address({}, protocol == v6()), port) {}

tcp::endpoint::endpoint(const ip::address& address, std::uint16_t port) {
    if (address.is_v6()) {
        storage_.v6.sin6_family = AF_INET6;
        storage_.v6.sin6_port = htons(port);
        storage_.v6.sin6_scope_id = address.scope_id();
        std::memcpy(&storage_.v6.sin6_addr, address.bytes().data(), sizeof(in6_addr));
    } else {
        storage_.v4 = {};
        storage_.v4.sin_family = AF_INET;
        storage_.v4.sin_port = htons(port);
        std::memcpy(&storage_.v4.sin_addr, address.bytes().data(), sizeof(in_addr));
    }
}

address tcp::endpoint::address() const {
    ip::address::bytes_type bytes{};
    if (protocol() == v6()) {
        std::memcpy(bytes.data(), &storage_.v6.sin6_addr, sizeof(in6_addr));
        return {bytes, true, static_cast<std::uint32_t>(storage_.v6.sin6_scope_id)};
    }
    std::memcpy(bytes.data(), &storage_.v4.sin_addr, sizeof(in_addr));
    return {bytes, false};
}

std::uint16_t tcp::endpoint::port() const {
    return ntohs(protocol() == v6() ? storage_.v6.sin6_port : storage_.v4.sin_port);
}

} // namespace aio::ip
