// One operation, three tokens: when does it start, and where does the program go on?

#include <aio/aio.hpp>
#include <support/linux/system_calls.hpp>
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

void with_a_callback() {
    aio::io_context context;
    aio::steady_timer timer(context);
    const support::timeline events("a callback");

    async_nap(timer, events, [&](aio::error_code) { events.note("resume  in the callback"); });
    events.note("return  nothing");
    std::this_thread::sleep_for(other_business);
    context.run();
}

void with_a_future() {
    aio::io_context context;
    aio::steady_timer timer(context);
    std::jthread loop;
    const auto work = aio::make_work_guard(context); // Released before `loop` is joined.
    loop = std::jthread([&] { context.run(); });
    std::this_thread::sleep_for(50ms); // Let the loop fall asleep.
    const support::timeline events("use_future, with the loop on a second thread");
    const support::call_counter calls;

    std::future<void> done = async_nap(timer, events, aio::use_future);
    events.note("return  a std::future");
    std::this_thread::sleep_for(other_business);
    done.get();
    events.note("resume  after get()");
    support::println("  wake-ups sent to the loop: {}", calls[support::call::wake]);
}

void with_deferred() {
    aio::io_context context;
    aio::steady_timer timer(context);
    const support::timeline events("deferred");

    auto operation = async_nap(timer, events, aio::deferred);
    events.note("return  the operation, as a value");
    std::this_thread::sleep_for(other_business);
    operation([&](aio::error_code) { events.note("resume  in the callback"); });
    context.run();
}

int main() try {
    support::println("Each caller asks for a nap of {} ms, then is busy for {} ms.", nap.count(),
                     other_business.count());
    with_a_callback();
    with_a_future();
    with_deferred();
    support::read_next("09-completion-tokens");
} catch (const std::exception& failure) {
    return support::report_failure(failure);
}
