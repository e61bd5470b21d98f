// The system calls that can make a thread wait for a socket.
#pragma once

#include <aio/base/buffer.hpp>
#include <aio/base/tcp.hpp>

#include <cstddef>

namespace aio::detail {

error_code connect_to(native_handle socket, const ip::tcp::endpoint& peer);

// Each moves at least one byte, perhaps fewer than asked, and returns the count.
// When the peer has finished sending, receive_some reports error::eof.
result<std::size_t> receive_some(native_handle socket, mutable_buffer space);
result<std::size_t> send_some(native_handle socket, const_buffer data);

} // namespace aio::detail
