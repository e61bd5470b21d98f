#pragma once

#include <aio/base/system.hpp>

namespace aio::detail {

// A value for setsockopt() together with the two numbers that name it.
template <int Level, int Name, class Value>
class socket_option {
public:
    static constexpr int level = Level;
    static constexpr int name = Name;

    socket_option() = default;
    explicit socket_option(Value value) : value_(value) {}

    Value value() const { return static_cast<Value>(value_); }

private:
    int value_ = 0;
};

class linger_option {
public:
    static constexpr int level = SOL_SOCKET;
    static constexpr int name = SO_LINGER;

    linger_option() = default;
    linger_option(bool enabled, int seconds)
        : value_{enabled, static_cast<decltype(value_.l_linger)>(seconds)} {}

    bool enabled() const { return value_.l_onoff != 0; }
    int timeout() const { return value_.l_linger; }

private:
    ::linger value_{};
};

// The options of every socket. Each object has exactly the bytes that the system expects.
struct socket_options {
    using keep_alive = socket_option<SOL_SOCKET, SO_KEEPALIVE, bool>;
    using linger = linger_option;
    using receive_buffer_size = socket_option<SOL_SOCKET, SO_RCVBUF, int>;
    using reuse_address = socket_option<SOL_SOCKET, SO_REUSEADDR, bool>;
    using send_buffer_size = socket_option<SOL_SOCKET, SO_SNDBUF, int>;
};

} // namespace aio::detail
