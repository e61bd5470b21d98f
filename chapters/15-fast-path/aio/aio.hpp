// The whole runtime.
#pragma once

#include <aio/async_result.hpp>
#include <aio/base/buffer.hpp>
#include <aio/coroutines/awaitable.hpp>
#include <aio/coroutines/co_spawn.hpp>
#include <aio/executor.hpp>
#include <aio/io_context.hpp>
#include <aio/net/read_write.hpp>
#include <aio/net/request.hpp>
#include <aio/net/tcp_acceptor.hpp>
#include <aio/net/tcp_socket.hpp>
#include <aio/post.hpp>
#include <aio/steady_timer.hpp>
#include <aio/thread_pool.hpp>
#include <aio/tokens/as_tuple.hpp>
#include <aio/tokens/deferred.hpp>
#include <aio/tokens/detached.hpp>
#include <aio/tokens/redirect_error.hpp>
#include <aio/tokens/use_awaitable.hpp>
#include <aio/tokens/use_future.hpp>
