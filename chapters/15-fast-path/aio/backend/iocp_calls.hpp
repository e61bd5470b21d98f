// Overlapped I/O: calls that start a request and return, leaving the kernel to finish it.
#pragma once

#include <aio/detail/io_operation.hpp>

namespace aio::detail {

// Success means that a packet will arrive on the port, even if the request finished at once.
error_code begin_overlapped(io_operation& op);

// Call when the packet has arrived. Stores the result, and says whether the operation has finished.
bool end_overlapped(io_operation& op);

} // namespace aio::detail
