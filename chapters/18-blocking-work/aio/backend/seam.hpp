#pragma once

#include <aio/base/unique_handle.hpp>
#include <aio/detail/deadline.hpp>
#include <aio/detail/io_operation.hpp>
#include <aio/detail/op_queue.hpp>

#include <concepts>
#include <mutex>
#include <utility>

namespace aio::detail {

// All that the loop asks of a backend. Every call is made with the context's mutex held. A backend
// never runs a handler: it moves each operation to `ready`, once, when it has finished.
template <class Backend>
concept io_backend = requires(Backend backend, native_handle handle, unique_handle owned,
                              operation_ptr<io_operation> op, std::unique_lock<std::mutex> lock,
                              time_point deadline, op_queue<> ready) {
    // A socket is registered before its first operation, and handed over to be closed after its
    // last.
    { backend.register_descriptor(handle) } -> std::same_as<error_code>;
    backend.close_descriptor(lock, std::move(owned), ready);

    // Operations that wait for the same thing on one socket finish in the order started.
    backend.start_op(std::move(op), ready);
    backend.cancel_op(*op, ready); // It may have finished already, and then nothing happens.
    backend.cancel_ops(handle, ready);

    // Sleeps, with `lock` released, until something finishes, `deadline` comes or interrupt() is
    // called. It may return sooner. One thread at a time calls it.
    backend.run(lock, deadline, ready);
    backend.interrupt();

    // False if a thread that is asleep in run() must be interrupted to act on a start or a cancel.
    { Backend::sees_changes_while_asleep } -> std::convertible_to<bool>;

    // False if it cannot take a file. Those operations then go to a pool of threads.
    { Backend::performs_file_io } -> std::convertible_to<bool>;

    { std::as_const(backend).has_pending_ops() } -> std::same_as<bool>;

    // Gives back every operation. The kernel has let go of their buffers.
    backend.abandon_ops(ready);
};

} // namespace aio::detail
