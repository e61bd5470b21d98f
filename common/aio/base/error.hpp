// Error codes, and the two ways in which a call reports one: by throwing, or through an argument.
#pragma once

#include <cerrno>
#include <expected>
#include <system_error>
#include <type_traits>
#include <utility>

namespace aio {

using std::error_code;
using std::system_error;

namespace detail {

const std::error_category& errno_category();

} // namespace detail

namespace error {

// Failures that the system reports. Each also equals its std::errc value, on every platform.
enum basic_errors {
    access_denied = EACCES,
    address_family_not_supported = EAFNOSUPPORT,
    address_in_use = EADDRINUSE,
    already_connected = EISCONN,
    already_started = EALREADY,
    bad_descriptor = EBADF,
    broken_pipe = EPIPE,
    connection_aborted = ECONNABORTED,
    connection_refused = ECONNREFUSED,
    connection_reset = ECONNRESET,
    host_unreachable = EHOSTUNREACH,
    in_progress = EINPROGRESS,
    interrupted = EINTR,
    invalid_argument = EINVAL,
    message_size = EMSGSIZE,
    network_down = ENETDOWN,
    network_reset = ENETRESET,
    network_unreachable = ENETUNREACH,
    no_buffer_space = ENOBUFS,
    no_descriptors = EMFILE,
    no_memory = ENOMEM,
    no_permission = EPERM,
    not_connected = ENOTCONN,
    not_socket = ENOTSOCK,
    operation_aborted = ECANCELED,
    operation_not_supported = EOPNOTSUPP,
    timed_out = ETIMEDOUT,
    try_again = EAGAIN,
    would_block = EWOULDBLOCK,
};

// Outcomes for which the system has no number.
enum misc_errors {
    eof = 1,
    already_open,
    not_found,
    fd_set_failure,
    host_not_found,
    host_not_found_try_again,
    service_not_found,
    no_recovery,
};

inline error_code make_error_code(basic_errors value) {
    return {value, detail::errno_category()};
}

error_code make_error_code(misc_errors value);

} // namespace error

namespace detail {

// What a system call gives back: a value, or the reason why there is none.
template <class T = void>
using result = std::expected<T, error_code>;

inline std::unexpected<error_code> failure(error_code error) {
    return std::unexpected(error);
}

template <class T>
error_code error_of(const result<T>& outcome) {
    return outcome ? error_code() : outcome.error();
}

// Throws a system_error whose message begins with `what`, unless `error` means success.
void throw_if(error_code error, const char* what);

template <class T>
T or_throw(result<T> outcome, const char* what) {
    throw_if(error_of(outcome), what);
    return *std::move(outcome);
}

template <class T>
T or_report(result<T> outcome, error_code& error) {
    error = error_of(outcome);
    return outcome ? *std::move(outcome) : T();
}

} // namespace detail
} // namespace aio

template <>
struct std::is_error_code_enum<aio::error::basic_errors> : std::true_type {};

template <>
struct std::is_error_code_enum<aio::error::misc_errors> : std::true_type {};
