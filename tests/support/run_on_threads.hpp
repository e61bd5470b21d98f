#pragma once

#include <support/loop.hpp>
#include <support/threads.hpp>

// Calls run() on `count` threads, and returns when all of them have.
inline void run_on_threads(aio::io_context& context, std::size_t count) {
    support::run_on_threads(count, [&] { context.run(); }, [&] { context.stop(); });
}
