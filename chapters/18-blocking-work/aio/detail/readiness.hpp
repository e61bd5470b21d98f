#pragma once

#include <aio/base/system.hpp>

namespace aio::detail {

// What to wait for: something to read, room to write, or an exceptional condition (urgent data).
enum wait_type { wait_read, wait_write, wait_error };

// Whether the matching call would return without waiting. A socket that has failed counts as
// ready, since the call would then return its error.
bool is_ready(native_handle socket, wait_type what);

// Blocks this thread until the socket is ready.
void wait_until_ready(native_handle socket, wait_type what);

} // namespace aio::detail
