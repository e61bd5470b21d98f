#pragma once

#include <support/loop.hpp>

#include <concepts>

// io_context(1). On a runtime that has no hint yet it is a plain context, so that the tests can be
// tried on that runtime and seen to fail.
template <class Context = aio::io_context>
Context one_thread_context() {
    if constexpr (std::constructible_from<Context, int>) {
        return Context(1);
    } else {
        return Context();
    }
}
