// A token of your own, for a program such as a game, which can neither block nor be called back
// in the middle of a frame. The operation returns a mailbox to look into when it suits you.

#include <aio/aio.hpp>
#include <support/peer.hpp>
#include <support/print.hpp>
#include <support/server.hpp>

#include <chrono>
#include <memory>
#include <optional>
#include <thread>
#include <tuple>
#include <utility>

using aio::ip::tcp;
using namespace std::chrono_literals;

// A mailbox has no lock: look into it only on the thread that runs the loop.
struct use_mailbox_t {};
constexpr use_mailbox_t use_mailbox;

template <class... Results>
struct aio::async_result<use_mailbox_t, void(Results...)> {
    template <class Initiation, class... Args>
    static auto initiate(Initiation initiation, use_mailbox_t /*token*/, Args... args) {
        auto mailbox = std::make_shared<std::optional<std::tuple<Results...>>>();
        auto handler = [mailbox](Results... results) { mailbox->emplace(std::move(results)...); };
        std::move(initiation)(std::move(handler), std::move(args)...);
        return mailbox;
    }
};

int main() try {
    aio::io_context context;
    aio::steady_timer timer(context, 50ms);
    tcp::acceptor acceptor(context, support::loopback());

    const auto alarm = timer.async_wait(use_mailbox);
    const auto visitor = acceptor.async_accept(use_mailbox);
    const support::peer client(acceptor.local_endpoint());

    for (int frame = 1; !alarm->has_value(); ++frame) {
        context.poll();
        support::println("frame {}: accept {}, timer {}", frame,
                         visitor->has_value() ? "done" : "pending",
                         alarm->has_value() ? "done" : "pending");
        std::this_thread::sleep_for(20ms); // Draw the frame.
    }
} catch (const std::exception& failure) {
    return support::report_failure(failure);
}
