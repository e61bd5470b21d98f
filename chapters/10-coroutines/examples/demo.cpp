// One operation, with a callback and in a coroutine: when does it start, and where does the
// program go on?

#include <aio/aio.hpp>
#include <support/print.hpp>
#include <support/server.hpp>
#include <support/timeline.hpp>

#include <chrono>
#include <future>
#include <thread>
#include <utility>

using namespace std::chrono_literals;

constexpr auto nap = 100ms;
constexpr auto other_business = 30ms;

// Waits on a timer, and notes the moment at which it really starts.
template <class Token>
auto async_nap(aio::steady_timer& timer, const support::timeline& events, Token token) {
    auto initiation = [&timer, &events](auto handler) {
        events.note("start");
        timer.expires_after(nap);
        timer.async_wait(std::move(handler));
    };
    return aio::async_initiate<void(aio::error_code)>(initiation, std::move(token));
}

aio::awaitable<void> take_a_nap(aio::steady_timer& timer, const support::timeline& events) {
    aio::awaitable<void> pending = async_nap(timer, events, aio::use_awaitable);
    events.note("return  an awaitable");
    std::this_thread::sleep_for(other_business);
    co_await std::move(pending);
    events.note("resume  after co_await");
}

void with_a_callback() {
    aio::io_context context;
    aio::steady_timer timer(context);
    const support::timeline events("a callback");

    async_nap(timer, events, [&](aio::error_code) { events.note("resume  in the callback"); });
    events.note("return  nothing");
    std::this_thread::sleep_for(other_business);
    context.run();
}

void with_a_coroutine() {
    aio::io_context context;
    aio::steady_timer timer(context);
    const support::timeline events("use_awaitable, in a coroutine spawned on the loop");

    std::future<void> done = aio::co_spawn(context, take_a_nap(timer, events), aio::use_future);
    events.note("(co_spawn has returned)");
    context.run();
    done.get();
}

void with_a_coroutine_on_a_pool() {
    aio::io_context context;
    aio::steady_timer timer(context);
    aio::thread_pool pool(1);
    pool.submit([] { support::name_this_thread("pool"); }).get();
    const support::timeline events("the same, spawned on a pool; main still runs the timer's loop");

    // The loop has no work until the coroutine starts the timer, so it needs a guard.
    auto work = aio::make_work_guard(context);
    aio::co_spawn(pool, take_a_nap(timer, events),
                  [&](const std::exception_ptr&) { work.reset(); });
    context.run();
    pool.join();
}

int main() try {
    support::println("Each caller asks for a nap of {} ms, then is busy for {} ms.", nap.count(),
                     other_business.count());
    with_a_callback();
    with_a_coroutine();
    with_a_coroutine_on_a_pool();
    support::read_next("10-coroutines");
} catch (const std::exception& failure) {
    return support::report_failure(failure);
}
