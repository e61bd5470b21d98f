// The whole runtime.
#pragma once

#include <aio/base/buffer.hpp>
#include <aio/executor.hpp>
#include <aio/io_context.hpp>
#include <aio/net/read_write.hpp>
#include <aio/net/request.hpp>
#include <aio/net/tcp_acceptor.hpp>
#include <aio/net/tcp_socket.hpp>
#include <aio/post.hpp>
#include <aio/steady_timer.hpp>
#include <aio/thread_pool.hpp>
