// Who moves the bytes? A read is started and a message arrives, but nobody runs the loop.

#include <aio/aio.hpp>
#include <support/backend_name.hpp>
#include <support/peer.hpp>
#include <support/print.hpp>
#include <support/server.hpp>

#include <chrono>
#include <cstddef>
#include <format>
#include <string>
#include <string_view>
#include <thread>

using aio::ip::tcp;
using namespace std::chrono_literals;

namespace {

void watch_a_read(bool cancel) {
    std::string data = ".....";
    std::string handler = "not called";
    aio::io_context context;
    tcp::acceptor acceptor(context, support::loopback());
    support::peer client(acceptor.local_endpoint());
    tcp::socket socket = acceptor.accept();

    // This peeks at a buffer that has been lent out, which no real program may do.
    const auto report = [&](std::string_view step) {
        support::println("{:<28}{:<9}{}", step, data, handler);
    };

    socket.async_read_some(aio::buffer(data), [&](aio::error_code error, std::size_t count) {
        if (error == aio::error::operation_aborted) {
            handler = "aborted";
        } else {
            handler = error ? error.message() : std::format("{} bytes", count);
        }
    });
    report("async_read_some()");

    client.send("hello");
    std::this_thread::sleep_for(200ms);
    report("the client sends, we sleep");

    if (cancel) {
        socket.cancel();
        report("cancel()");
    }
    context.run();
    report("run()");
    support::println();
}

} // namespace

int main() try {
    support::println("Backend: {}\n", support::backend_name);
    support::println("{:<28}{:<9}{}", "After", "buffer", "handler");
    watch_a_read(/*cancel=*/false);
    watch_a_read(/*cancel=*/true);
    support::println("Compare make run CH=13 with make run CH=13 BACKEND=epoll");
    support::read_next("13-iocp");
} catch (const std::exception& failure) {
    return support::report_failure(failure);
}
