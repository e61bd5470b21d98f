#pragma once

#include <aio/base/tcp.hpp>
#include <aio/thread_pool.hpp>

#include <cstddef>
#include <future>
#include <string>

namespace aio {

inline constexpr std::size_t default_reply_limit = std::size_t{64} * 1024 * 1024;

// Connects to `server`, sends `request`, ends the sending side and reads until the server closes.
// Returns at once; a thread of `pool` does the waiting. The future holds the reply, or throws a
// system_error: error::message_size if the reply is longer than `reply_limit`.
std::future<std::string> async_request(thread_pool& pool, const ip::tcp::endpoint& server,
                                       std::string request,
                                       std::size_t reply_limit = default_reply_limit);

} // namespace aio
