// An echo server that gives each client a thread from a pool.
// Usage: echo_server [--port N] [--address A] [--threads N]

#include <aio/aio.hpp>
#include <support/peer.hpp>
#include <support/server.hpp>

#include <cstddef>
#include <utility>

void echo(const support::peer& client) {
    char data[4096];
    ssize_t received = 0;
    while ((received = ::recv(client.handle(), data, sizeof data, 0)) > 0) {
        for (ssize_t sent = 0; sent < received;) {
            const ssize_t count =
                ::send(client.handle(), data + sent, received - sent, MSG_NOSIGNAL);
            if (count < 0) {
                return;
            }
            sent += count;
        }
    }
}

int main(int argc, char** argv) try {
    const auto options = support::parse_server_options(argc, argv, {"--threads"});
    support::listener listener(options.endpoint); // The same socket(), bind() and listen().
    aio::thread_pool pool(options.threads > 0 ? options.threads : 64);
    support::announce(listener.endpoint());

    while (true) {
        try {
            pool.submit([client = listener.accept()] { echo(client); });
        } catch (const aio::system_error& failure) {
            support::report_accept_error(failure.code());
        }
    }
} catch (const std::exception& failure) {
    return support::report_failure(failure);
}
