#pragma once

#include <aio/backend/kernel_request.hpp>
#include <aio/base/buffer.hpp>
#include <aio/base/tcp.hpp>
#include <aio/base/unique_handle.hpp>
#include <aio/detail/cancellable_operation.hpp>
#include <aio/detail/readiness.hpp>

#include <cstddef>
#include <cstdint>
#include <tuple>

namespace aio::detail {

enum class io_kind { wait, accept, connect, read, write, read_at, write_at };

// Says what to do to a socket or a file, and receives the result. How is up to the backend.
struct io_operation : cancellable_operation, kernel_request {
    io_kind kind = io_kind::wait;
    native_handle handle = invalid_handle;
    wait_type waits_for = wait_read;

    std::tuple<error_code> results() const { return {error}; }
};

struct accept_operation : io_operation, kernel_addresses {
    unique_handle accepted;
};

struct connect_operation : io_operation {
    ip::tcp::endpoint peer;
};

template <class Buffer>
struct transfer_operation : io_operation {
    Buffer rest;
    std::size_t transferred = 0;
    bool whole = false; // Go on until the buffer is used up, not just until some bytes have moved.

    // Accounts for one system call, and says whether the operation has finished.
    bool advance(const result<std::size_t>& count) {
        if (!count) {
            error = count.error();
            return true;
        }
        rest += *count;
        transferred += *count;
        return !whole || rest.size() == 0;
    }

    std::tuple<error_code, std::size_t> results() const { return {error, transferred}; }
};

using read_operation = transfer_operation<mutable_buffer>;
using write_operation = transfer_operation<const_buffer>;

template <class Buffer>
struct file_operation : transfer_operation<Buffer> {
    std::uint64_t offset = 0;
};

using read_at_operation = file_operation<mutable_buffer>;
using write_at_operation = file_operation<const_buffer>;

} // namespace aio::detail
