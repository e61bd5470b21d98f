// An echo server on one thread.
// Usage: echo_server [--port N] [--address A]

#include <aio/aio.hpp>
#include <support/server.hpp>

#include <array>
#include <chrono>
#include <cstddef>
#include <memory>
#include <utility>

using aio::ip::tcp;
using namespace std::chrono_literals;

// One client. Each pending handler holds a shared_ptr to it, so it ends when they stop coming.
class session : public std::enable_shared_from_this<session> {
public:
    explicit session(tcp::socket socket) : socket_(std::move(socket)) {}

    void read() {
        auto next = [self = shared_from_this()](aio::error_code error, std::size_t count) {
            if (!error) {
                self->write(count);
            }
        };
        socket_.async_read_some(aio::buffer(data_), std::move(next));
    }

private:
    void write(std::size_t count) {
        auto next = [self = shared_from_this()](aio::error_code error, std::size_t /*written*/) {
            if (!error) {
                self->read();
            }
        };
        aio::async_write(socket_, aio::buffer(data_, count), std::move(next));
    }

    tcp::socket socket_;
    std::array<char, 4096> data_{};
};

void accept_clients(tcp::acceptor& acceptor, aio::steady_timer& pause) {
    acceptor.async_accept([&](aio::error_code error, tcp::socket client) {
        if (!error) {
            std::make_shared<session>(std::move(client))->read();
        } else {
            support::report_accept_error(error);
            // Out of descriptors, most likely. Trying again at once would only spin.
            pause.expires_after(100ms);
            pause.async_wait([&](aio::error_code) { accept_clients(acceptor, pause); });
            return;
        }
        accept_clients(acceptor, pause);
    });
}

int main(int argc, char** argv) try {
    const auto options = support::parse_server_options(argc, argv);
    aio::io_context context;
    tcp::acceptor acceptor(context, options.endpoint);
    acceptor.set_option(tcp::no_delay(true)); // Clients inherit it: small replies go out at once.
    support::announce(acceptor.local_endpoint());

    aio::steady_timer pause(context);
    accept_clients(acceptor, pause);
    context.run();
} catch (const std::exception& failure) {
    return support::report_failure(failure);
}
