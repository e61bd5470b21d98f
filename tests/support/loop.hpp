// What tests of an event loop start with.
#pragma once

#include <support/test.hpp>

// A socket of the runtime, connected over loopback to a plain blocking one that the test drives.
struct connection {
    explicit connection(aio::io_context& context)
        : connection(tcp::acceptor(context, loopback())) {}

    explicit connection(tcp::acceptor acceptor)
        : remote(acceptor.local_endpoint()), socket(acceptor.accept()) {
        socket.set_option(tcp::no_delay(true));
    }

    // Blocks until what the remote end sent has arrived.
    void await_arrival() const {
        aio::detail::wait_until_ready(socket.native_handle(), tcp::socket::wait_read);
    }

    // Writes until the socket has no room left, and returns how many bytes that took.
    std::size_t fill() {
        socket.set_option(tcp::socket::send_buffer_size(4096)); // Or the system would enlarge it.
        socket.non_blocking(true);
        const std::string chunk(65536, 'x');
        std::size_t total = 0;
        for (std::size_t before = 1; total != before; std::this_thread::sleep_for(50ms)) {
            before = total; // Room reappears for a while, as delayed acknowledgements come in.
            for (error_code error; !error;) {
                total += socket.write_some(aio::buffer(chunk), error);
            }
        }
        return total;
    }

    peer remote;
    tcp::socket socket;
};

// Records how an operation ended: pass handler() to it.
struct outcome {
    int calls = 0;
    error_code error;
    std::size_t bytes = 0;

    struct recorder {
        outcome* to;

        void operator()(error_code error, std::size_t bytes = 0) const {
            *to = {to->calls + 1, error, bytes};
        }
    };

    recorder handler() { return {this}; }
    bool succeeded() const { return calls == 1 && !error; }
    bool failed_with(error_code expected) const { return calls == 1 && error == expected; }
    bool aborted() const { return failed_with(aio::error::operation_aborted); }
};

// Runs the loop until no work is left, and makes it ready for more.
inline std::size_t run_all(aio::io_context& context) {
    const std::size_t count = context.run();
    context.restart();
    return count;
}

// Runs the loop until `done` says so, though other operations may still be pending.
template <class Condition>
void run_until(aio::io_context& context, Condition done) {
    while (!done()) {
        context.run_for(1ms);
        context.restart();
    }
}

// Gives the loop a chance to do something that it should not.
inline void run_briefly(aio::io_context& context) {
    context.run_for(10ms);
    context.restart();
}

// Keeps the loop busy with one handler that posts itself again until `done` says so.
template <class Condition>
void keep_busy_until(aio::io_context& context, Condition done) {
    aio::post(context, [&context, done] {
        if (!done()) {
            keep_busy_until(context, done);
        }
    });
}
