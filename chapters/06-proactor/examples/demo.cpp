// One async_write and one async_read move far more than a socket holds. How much trouble did the
// runtime keep from their handlers? Then: what does an echo cost now?

#include <aio/aio.hpp>
#include <support/linux/echo_calls.hpp>
#include <support/linux/system_calls.hpp>
#include <support/peer.hpp>
#include <support/print.hpp>
#include <support/server.hpp>

#include <cstddef>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

using aio::ip::tcp;
using support::call;

namespace {

// What the program saw of one operation.
struct outcome {
    int handler_calls = 0;
    std::size_t bytes = 0;
};

void check(aio::error_code error) {
    if (error) {
        throw std::system_error(error);
    }
}

auto record_in(outcome& seen) {
    return [&seen](aio::error_code error, std::size_t count) {
        check(error);
        ++seen.handler_calls;
        seen.bytes += count;
    };
}

void print_row(std::string_view name, outcome seen, const support::call_counter& calls, call kind) {
    // Of the calls that moved bytes, all but the last moved fewer than they were asked to.
    const std::size_t short_calls = calls[kind] - calls.wasted(kind) - 1;
    support::println("{:<12}{:>14}{:>7}{:>8}{:>15}{:>10}", name, calls[kind], short_calls,
                     calls.wasted(kind), seen.handler_calls, seen.bytes);
}

void move_a_large_message() {
    const std::string message(16'000'000, 'x');
    std::string copy(message.size(), '\0');
    outcome written;
    outcome read;

    aio::io_context context;
    tcp::acceptor acceptor(context, support::loopback());
    tcp::socket sender(context);
    tcp::socket receiver(context);

    sender.async_connect(acceptor.local_endpoint(), [&](aio::error_code error) {
        check(error);
        sender.set_option(tcp::socket::send_buffer_size(128 * 1024)); // Or Linux lets it grow.
        aio::async_write(sender, aio::buffer(message), record_in(written));
    });
    acceptor.async_accept([&](aio::error_code error, tcp::socket accepted) {
        check(error);
        receiver = std::move(accepted);
        aio::async_read(receiver, aio::buffer(copy), record_in(read));
    });

    const support::call_counter calls;
    context.run();

    support::println("{:<12}{:>29}{:>25}", "", "----- the runtime saw -----",
                     "--- the program saw ---");
    support::println("{:<12}{:>14}{:>7}{:>8}{:>15}{:>10}", "", "send or recv", "short", "EAGAIN",
                     "handler calls", "bytes");
    print_row("async_write", written, calls, call::send);
    print_row("async_read", read, calls, call::recv);
    support::println("The copy {} the message.\n", copy == message ? "equals" : "DIFFERS FROM");
}

} // namespace

int main() try {
    move_a_large_message();
    support::print_echo_calls();
    support::read_next("06-proactor");
} catch (const std::exception& failure) {
    return support::report_failure(failure);
}
