#pragma once

#include <aio/base/error.hpp>

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace aio::ip {

// An IPv4 or IPv6 address. The default is 0.0.0.0.
class address {
public:
    using bytes_type = std::array<unsigned char, 16>; // IPv4 uses the first four.

    address() = default;
    address(const bytes_type& bytes, bool is_v6, std::uint32_t scope_id = 0)
        : bytes_(bytes), is_v6_(is_v6), scope_id_(scope_id) {}

    bool is_v4() const { return !is_v6_; }
    bool is_v6() const { return is_v6_; }
    const bytes_type& bytes() const { return bytes_; }
    std::uint32_t scope_id() const { return scope_id_; } // The interface of a link-local address.
    std::string to_string() const;

    bool operator==(const address&) const = default;

private:
    bytes_type bytes_{};
    bool is_v6_ = false;
    std::uint32_t scope_id_ = 0;
};

// Parses a numeric address such as "127.0.0.1" or "::1". It never looks up a name.
address make_address(std::string_view text);
address make_address(std::string_view text, error_code& error);

} // namespace aio::ip
