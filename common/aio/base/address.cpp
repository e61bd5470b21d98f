#include <aio/base/address.hpp>

#include <aio/base/system.hpp>

namespace aio::ip {

std::string address::to_string() const {
    std::array<char, INET6_ADDRSTRLEN> text{};
    ::inet_ntop(is_v6_ ? AF_INET6 : AF_INET, bytes_.data(), text.data(), text.size());
    return text.data();
}

address make_address(std::string_view text, error_code& error) {
    const std::string terminated(text);
    const bool is_v6 = text.contains(':');
    address::bytes_type bytes{};
    if (text.contains('\0') ||
        ::inet_pton(is_v6 ? AF_INET6 : AF_INET, terminated.c_str(), bytes.data()) != 1) {
        error = error::invalid_argument;
        return {};
    }
    error.clear();
    return {bytes, is_v6};
}

address make_address(std::string_view text) {
    error_code error;
    const address parsed = make_address(text, error);
    if (error) {
        throw system_error(error, "'" + std::string(text) + "' is not an IPv4 or IPv6 address");
    }
    return parsed;
}

} // namespace aio::ip
