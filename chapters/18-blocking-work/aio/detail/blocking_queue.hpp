#pragma once

#include <aio/base/unique_handle.hpp>
#include <aio/detail/cancellable_operation.hpp>
#include <aio/detail/op_queue.hpp>

namespace aio::detail {

// The operations of one I/O object that are waiting for a thread of the pool. The pool's tasks
// share it with the object, so the object may be destroyed while a call is in progress.
struct blocking_queue {
    void (*call)(cancellable_operation& op) = nullptr; // Blocks, and stores the result in `op`.
    unique_handle handle;                    // A file stays open until no call can be using it.
    op_queue<cancellable_operation> waiting; // Guarded by the loop's mutex.
};

} // namespace aio::detail
