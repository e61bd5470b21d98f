#pragma once

#include <aio/detail/deadline.hpp>
#include <aio/detail/io_operation.hpp>

#include <concepts>
#include <vector>

namespace aio::detail {

// The kernel has given an operation back.
struct completion {
    io_operation* op;
    bool finished; // If not, there is more to do, such as the rest of a write: submit it again.
};

// The thin part of a native proactor: one system's way of handing operations to the kernel.
template <class Port>
concept completion_port = requires(Port port, native_handle handle, io_operation op,
                                   time_point deadline, std::vector<completion> completions) {
    { port.add(handle) } -> std::same_as<error_code>;

    // After success, and only then, exactly one completion will follow. Until it does, the kernel
    // owns the operation and its buffer. cancel() only asks for it to come soon.
    { port.submit(op) } -> std::same_as<error_code>;
    port.cancel(op);

    // One turn, in three steps. Only wait() is called without the context's mutex.
    port.prepare(deadline);
    { port.wait() } -> std::same_as<error_code>;
    port.reap(completions);
    port.interrupt();
};

} // namespace aio::detail
