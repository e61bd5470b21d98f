// Making, naming and configuring sockets. None of these calls waits, so no lesson is about them.
#pragma once

#include <aio/base/tcp.hpp>
#include <aio/base/unique_handle.hpp>

namespace aio::detail {

// Starts Winsock, once. Does nothing elsewhere.
void start_networking();

// A new blocking socket that child processes do not inherit.
result<unique_handle> open_socket(ip::tcp protocol);

error_code set_non_blocking(native_handle socket);

// Lets a restarted server bind its port at once, without letting two servers share it.
error_code allow_quick_restart(native_handle socket);

error_code bind_socket(native_handle socket, const ip::tcp::endpoint& endpoint);
error_code listen_on_socket(native_handle socket, int backlog);
error_code shut_down_socket(native_handle socket, int how);
result<ip::tcp::endpoint> local_endpoint_of(native_handle socket);
result<ip::tcp::endpoint> remote_endpoint_of(native_handle socket);

template <class Option>
error_code set_socket_option(native_handle socket, const Option& option) {
    const auto* bytes = reinterpret_cast<const char*>(&option);
    return error_of(system_call(
        [&] { return ::setsockopt(socket, Option::level, Option::name, bytes, sizeof option); }));
}

template <class Option>
result<Option> get_socket_option(native_handle socket) {
    Option option;
    socklen_t size = sizeof option;
    auto* bytes = reinterpret_cast<char*>(&option);
    return system_call(
               [&] { return ::getsockopt(socket, Option::level, Option::name, bytes, &size); })
        .transform([&](int) { return option; });
}

} // namespace aio::detail
