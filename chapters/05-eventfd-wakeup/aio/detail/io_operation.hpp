#pragma once

#include <aio/detail/operation.hpp>
#include <aio/detail/readiness.hpp>

#include <tuple>

namespace aio::detail {

// A wait for one socket to become ready.
struct io_operation : operation {
    native_handle handle = invalid_handle;
    wait_type waits_for = wait_read;
    error_code error;

    std::tuple<error_code> results() const { return {error}; }
};

} // namespace aio::detail
