// A write that fits is over before the loop has run, yet its handler waits its turn. Then: when
// does trying first pay?

#include <aio/aio.hpp>
#include <support/linux/echo_calls.hpp>
#include <support/linux/system_calls.hpp>
#include <support/peer.hpp>
#include <support/print.hpp>
#include <support/server.hpp>

#include <cstddef>
#include <string_view>

using aio::ip::tcp;
using support::call;

namespace {

void follow_one_write() {
    aio::io_context context;
    tcp::acceptor acceptor(context, support::loopback());
    const support::peer client(acceptor.local_endpoint());
    tcp::socket socket = acceptor.accept();

    const support::call_counter calls;
    int handler_calls = 0;
    const auto report = [&](std::string_view moment) {
        support::println("{:<28}{:>6}{:>13}{:>15}", moment, calls[call::send],
                         calls[call::epoll_ctl] + calls[call::wait], handler_calls);
    };

    support::println("{:<28}{:>6}{:>13}{:>15}", "One small write, so far", "send", "epoll calls",
                     "handler calls");
    constexpr std::string_view greeting = "hello";
    aio::async_write(socket, aio::buffer(greeting),
                     [&](aio::error_code, std::size_t) { ++handler_calls; });
    report("when async_write() returns");
    context.run();
    report("when run() returns");
    support::println();
}

} // namespace

int main() try {
    follow_one_write();
    support::print_echo_calls();
    support::println("\nFor the same table without the tries: make run CH=06");
    support::read_next("07-speculative-io");
} catch (const std::exception& failure) {
    return support::report_failure(failure);
}
