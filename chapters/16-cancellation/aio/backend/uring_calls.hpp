// Each operation as a ring entry: the same system calls as before, written down instead of made.
#pragma once

#include <aio/detail/io_operation.hpp>

#include <liburing.h>

namespace aio::detail {

void describe_to_ring(io_operation& op, io_uring_sqe* entry);

// `outcome` is what the call would have returned, or a negative errno. Stores it, and says whether
// the operation has finished.
bool take_ring_result(io_operation& op, int outcome);

} // namespace aio::detail
