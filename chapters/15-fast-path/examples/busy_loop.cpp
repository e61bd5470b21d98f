// Something to profile: a million posts and a million calls of a coroutine, and no I/O at all.

#include <aio/aio.hpp>

#include <concepts>

namespace {

aio::awaitable<void> do_nothing() {
    co_return;
}

aio::awaitable<void> keep_busy(aio::io_context& context) {
    for (int i = 0; i < 1'000'000; ++i) {
        co_await aio::post(context);
        co_await do_nothing();
    }
}

// The previous chapter's io_context takes no hint, and this file is built against both.
template <class Context>
Context one_thread_context() {
    if constexpr (std::constructible_from<Context, int>) {
        return Context(1);
    } else {
        return Context();
    }
}

} // namespace

int main() {
    auto context = one_thread_context<aio::io_context>();
    aio::co_spawn(context, keep_busy(context), aio::detached);
    context.run();
}
