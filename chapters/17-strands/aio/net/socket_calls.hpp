// The system calls that can make a thread wait for a socket.
// On a non-blocking socket they report error::would_block instead of waiting.
#pragma once

#include <aio/base/buffer.hpp>
#include <aio/base/tcp.hpp>
#include <aio/base/unique_handle.hpp>

#include <cstddef>

namespace aio::detail {

// A non-blocking socket reports error::in_progress, and becomes writable when the attempt ends.
error_code connect_to(native_handle socket, const ip::tcp::endpoint& peer);

// How an attempt that was in progress has ended.
error_code connect_outcome(native_handle socket);

// Takes the next client from a listening socket. The new socket is non-blocking.
result<unique_handle> accept_one(native_handle listener);

// accept() also reports what went wrong with a client while it waited in the backlog.
bool concerns_only_that_client(error_code error);

// Each moves at least one byte, perhaps fewer than asked, and returns the count.
// When the peer has finished sending, receive_some reports error::eof.
result<std::size_t> receive_some(native_handle socket, mutable_buffer space);
result<std::size_t> send_some(native_handle socket, const_buffer data);

} // namespace aio::detail
